import type { Editor } from './editor.svelte.ts';

type Press = Pick<
  KeyboardEvent,
  'key' | 'code' | 'isComposing' | 'shiftKey' | 'altKey' | 'ctrlKey' | 'metaKey'
>;

export interface Controls {
  editor: Editor;
  types: string[];
  nameType(): void;
}

/** The first ten types have the keys 1 to 9 and 0. */
export const TYPE_KEYS = [...'1234567890'];

export const SHORTCUTS = [
  ['Enter', 'These labels are right: go to the next document'],
  ['A, Shift+A', 'Accept the suggestion, or all of them'],
  ['X, Delete', 'Reject the suggestion, or remove the label'],
  ['1–9, 0', 'Give the selection that type'],
  ['T', 'Type the name of a type, or of a new one'],
  ['↓ ↑, J K', 'Select the next or the previous entity'],
  ['→ ←', 'Select the next or the previous word'],
  ['Shift+→ ←', 'Move the end of the selection'],
  ['] [', 'Move its start'],
  ['Alt', 'With any of the last three: by character, not by word'],
  ['N, P', 'Skip to the next document, or go back'],
  ['Z, Shift+Z', 'Undo, redo'],
];

/** An input method or another alphabet changes what a key types, and then its place counts. */
function nameOf({ key, code }: Press): string {
  if (/^[a-z[\]]$/i.test(key)) return key.toLowerCase();
  const name = code.replace(/^(Key|Digit|Numpad)/, '');
  return { BracketLeft: '[', BracketRight: ']' }[name] ?? name.toLowerCase();
}

/** What a key does. Undefined if it belongs to the browser or to an input method. */
export function actionOf(press: Press, controls: Controls): (() => void) | undefined {
  const { editor, types, nameType } = controls;
  const { shiftKey, altKey, ctrlKey, metaKey, isComposing } = press;
  const name = nameOf(press);
  const unit = altKey ? 'grapheme' : 'word';
  const sideways = (direction: -1 | 1) => () =>
    shiftKey ? editor.resize('end', direction, unit) : editor.moveToText(direction, unit);
  const moves: Record<string, (() => void) | undefined> = {
    arrowleft: sideways(-1),
    arrowright: sideways(1),
    '[': () => editor.resize('start', -1, unit),
    ']': () => editor.resize('start', 1, unit),
  };
  const [next, previous] = ([1, -1] as const).map((way) => () => editor.moveToMark(way));
  const reject = (): void => editor.reject();
  const commands: typeof moves = {
    enter: () => editor.confirm(),
    a: () => (shiftKey ? editor.acceptAll() : editor.accept()),
    ...{ x: reject, delete: reject, backspace: reject },
    ...{ j: next, arrowdown: next, k: previous, arrowup: previous },
    n: () => editor.open(editor.position + 1),
    p: () => editor.open(editor.position - 1),
    z: () => editor.travel(shiftKey ? 'redo' : 'undo'),
    t: nameType,
  };
  const type = types[TYPE_KEYS.indexOf(name)];

  if (isComposing) return undefined;
  // AltGr, which some layouts need for brackets, counts as Ctrl and Alt.
  if ((ctrlKey && !altKey) || metaKey) return name === 'z' ? commands.z : undefined;
  if (altKey || name in moves) return moves[name];
  return type === undefined ? commands[name] : () => editor.setType(type);
}
