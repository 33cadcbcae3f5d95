import { spanKey, type Span } from '../../recipe/document.ts';
import { overlap, type ReviewItem } from '../../recipe/review.ts';
import { byStart, isDisputed, marksOf, outside, plain, type Mark } from './marks.ts';
import { TextSteps, type Direction, type Stretch, type Unit } from './text-steps.ts';

/** All that undo restores of one document. */
interface Work {
  edited?: Span[];
  /** Rejected suggestions, by `spanKey`. */
  dismissed: string[];
}

interface Moment {
  position: number;
  work: Work;
  selection?: Stretch | Mark;
}

/** Edits the labels of a queue's documents, one document at a time. */
export class Editor {
  position = $state(0);
  /** A stretch of plain text, or a mark. */
  selection = $state.raw<Stretch | Mark>();
  #works = $state.raw<Work[]>([]);
  #opinions = $state.raw<Record<number, Span[] | undefined>>({});
  #history = $state.raw<Record<'undo' | 'redo', Moment[]>>({ undo: [], redo: [] });

  /** `save` is told of each change. No spans means that the document is unreviewed again. */
  constructor(
    readonly items: ReviewItem[],
    private readonly save: (item: ReviewItem, spans?: Span[]) => void,
  ) {
    this.#works = items.map(({ edited }) => ({ edited, dismissed: [] }));
    this.open(items.filter(({ edited }) => edited).length);
  }

  /** Undefined past the end of the queue. */
  get item(): ReviewItem | undefined {
    return this.items.at(this.position);
  }

  readonly steps = $derived(new TextSteps(this.item?.text ?? ''));
  readonly reviewed = $derived(this.#works.filter(({ edited }) => edited).length);
  readonly labels = $derived(this.item ? this.labelsAt(this.position) : []);

  readonly marks = $derived(
    this.item
      ? marksOf(this.item, this.labels, this.opinion, this.#works[this.position].dismissed)
      : [],
  );

  get opinion(): Span[] | undefined {
    return this.#opinions[this.position];
  }

  get mark(): Mark | undefined {
    return this.selection && 'source' in this.selection ? this.selection : undefined;
  }

  get suggestions(): Mark[] {
    return this.marks.filter(({ source }) => source !== 'label');
  }

  labelsAt(position: number): Span[] {
    return this.#works[position].edited ?? this.items[position].spans;
  }

  isReviewed = (position: number): boolean => !!this.#works.at(position)?.edited;
  can = (way: 'undo' | 'redo'): boolean => this.#history[way].length > 0;

  addOpinion(position: number, spans: Span[]): void {
    this.#opinions = { ...this.#opinions, [position]: spans };
  }

  open(position: number): void {
    this.position = Math.max(0, Math.min(position, this.items.length));
    this.selection = this.marks.find(isDisputed) ?? this.marks.at(0);
  }

  /** Takes the labels as they stand for right, and goes on. */
  confirm(): void {
    if (!this.item) return;
    if (!this.isReviewed(this.position)) this.#setLabels(this.labels);
    this.open(this.position + 1);
  }

  /** Labels the selection, in place of any label that it overlaps. */
  setType(label: string): void {
    if (this.selection) this.#draw({ ...this.selection, label });
  }

  accept(): void {
    const { mark } = this;
    if (!mark || mark.source === 'label') return this.moveToMark(1);
    this.#draw(mark);
    this.#selectNextDispute(mark);
  }

  /** Where the model and the second opinion overlap, the one that starts first. */
  acceptAll(): void {
    let reach = 0;
    const taken = this.suggestions.filter(({ start, end }) => start >= reach && (reach = end));
    if (taken.length > 0) this.#setLabels([...outside(this.labels, taken), ...taken]);
    this.open(this.position);
  }

  /** Removes a label, or dismisses a suggestion. */
  reject(): void {
    const { mark } = this;
    if (!mark) return;
    const { edited, dismissed } = this.#works[this.position];
    this.#change({
      edited: mark.source === 'label' ? outside(this.labels, [mark]).map(plain) : edited,
      dismissed: [...dismissed, spanKey(mark)],
    });
    this.#selectNextDispute(mark);
  }

  /** Selects a stretch. One that touches a single label redraws that label. */
  drag(stretch: Stretch): void {
    const snapped = this.steps.snap(stretch);
    if (!snapped) return;
    const touched = this.labels.filter((label) => overlap(label, snapped));
    if (touched.length === 1) this.#draw({ ...snapped, label: touched[0].label });
    else this.selection = snapped;
  }

  /** Moves one end of the selection. A label goes with it, as far as its neighbour. */
  resize(edge: keyof Stretch, direction: Direction, unit: Unit): void {
    const { selection, mark } = this;
    const resized = selection && this.steps.resize(selection, edge, direction, unit);
    if (!resized) return;
    if (!mark) this.selection = resized;
    else if (!outside(this.labels, [mark]).some((label) => overlap(label, resized)))
      this.#draw({ ...resized, label: mark.label }, mark);
  }

  moveToText(direction: Direction, unit: Unit): void {
    const { start, end } = this.selection ?? { start: this.item?.text.length ?? 0, end: 0 };
    this.selection =
      this.steps.next(direction > 0 ? end : start, direction, unit) ?? this.selection;
  }

  moveToMark(direction: Direction): void {
    const { mark, selection } = this;
    const marks = direction > 0 ? this.marks : this.marks.toReversed();
    const next = mark
      ? marks[marks.findIndex((other) => spanKey(other) === spanKey(mark)) + 1]
      : selection && marks.find(({ start }) => (start - selection.start) * direction >= 0);
    this.selection = next ?? marks.at(0) ?? selection;
  }

  /** Goes to the document that it changes. */
  travel(way: 'undo' | 'redo'): void {
    const moment = this.#history[way].at(-1);
    if (!moment) return;
    const back = way === 'undo' ? 'redo' : 'undo';
    if (moment.position !== this.position) this.open(moment.position);
    this.#history = {
      ...this.#history,
      [way]: this.#history[way].slice(0, -1),
      [back]: [...this.#history[back], this.#now()],
    };
    this.#store(moment.work);
    this.selection = moment.selection;
  }

  #selectNextDispute({ start, end }: Stretch): void {
    const next = this.marks.find((mark) => mark.end > start && isDisputed(mark));
    this.selection = next ?? { start, end };
  }

  #draw(span: Span, replaced: Stretch = span): void {
    const others = outside(outside(this.labels, [replaced]), [span]);
    this.#setLabels([...others, span]);
    this.selection = { ...plain(span), source: 'label' };
  }

  #setLabels(spans: Span[]): void {
    this.#change({ ...this.#works[this.position], edited: spans.map(plain).sort(byStart) });
  }

  #now(): Moment {
    return { position: this.position, work: this.#works[this.position], selection: this.selection };
  }

  #change(work: Work): void {
    this.#history = { undo: [...this.#history.undo, this.#now()], redo: [] };
    this.#store(work);
  }

  #store(work: Work): void {
    if (work.edited !== this.#works[this.position].edited) this.save(this.item!, work.edited);
    this.#works = this.#works.with(this.position, work);
  }
}
