// How hard each training document was to learn. A model that has memorised a wrong label no longer
// doubts it, but it took longer to accept than the right ones.
//
// The file travels with the model, so it must not let anyone test whether one text was in the
// corpus. It holds no hash of a text: only figures in the order of those hashes, and digests that
// cover the whole training split. It can be matched to documents only by someone who has them all.
import * as v from 'valibot';
import { hashText } from '../corpus/seen-texts.ts';
import { jsonFile, readJson } from '../model-files/file-reading.ts';
import { spanKey, type Document, type Splits } from '../recipe/document.ts';
import type { ModelFolder } from '../recipe/events.ts';

export const DYNAMICS_FILE = 'dynamics.json';
const SPLITS = ['train', 'dev', 'test'] as const;
/** The splits that may be reviewed together. */
const SELECTIONS = [[0], [0, 1], [0, 2], [0, 1, 2]];

const schema = v.object({
  version: v.literal(1),
  /** One for each of `SELECTIONS`. */
  digests: v.array(v.number()),
  documents: v.array(
    v.tuple([
      v.number(), // its split
      v.number(), // a check on its labels
      v.nullable(v.number()), // its worst token's loss, averaged over training
    ]),
  ),
});
export type Dynamics = v.InferOutput<typeof schema>;

const digestOf = (ordered: { hash: number }[]): number =>
  ordered.reduce((digest, { hash }) => hashText(`${digest} ${hash}`), 0);
const labelCheck = ({ spans }: Document): number => hashText(spans.map(spanKey).join()) % 2 ** 16;

function inHashOrder(documents: Document[]): { index: number; hash: number; check: number }[] {
  return documents
    .map((document, index) => ({
      index,
      hash: hashText(document.text),
      check: labelCheck(document),
    }))
    .sort((a, b) => a.hash - b.hash || a.check - b.check);
}

/** `losses` are those of the training split's documents, where they have one. */
export function dynamicsFile(splits: Splits, losses: (number | undefined)[]): Blob {
  const splitOf = SPLITS.flatMap((name, split) => splits[name].map(() => split));
  const ordered = inHashOrder(SPLITS.flatMap((name) => splits[name]));
  const dynamics: Dynamics = {
    version: 1,
    digests: SELECTIONS.map((chosen) =>
      digestOf(ordered.filter(({ index }) => chosen.includes(splitOf[index]))),
    ),
    documents: ordered.map(({ index, check }) => [
      splitOf[index],
      check,
      losses[index] === undefined ? null : Number(losses[index].toPrecision(4)),
    ]),
  };
  return jsonFile(dynamics, 0);
}

/** A training document's loss, unless its labels have changed since. */
type History = number | 'relabelled' | undefined;

/** Each document's history, if these are the texts that the model was given. */
export async function trainingLosses(
  folder: ModelFolder,
  documents: Document[],
): Promise<History[]> {
  const dynamics = await readJson(folder, DYNAMICS_FILE, schema);
  if (!dynamics) return [];
  const ordered = inHashOrder(documents);
  const chosen = SELECTIONS[dynamics.digests.indexOf(digestOf(ordered))] ?? [];
  const losses: History[] = documents.map(() => undefined);
  dynamics.documents
    .filter(([split]) => chosen.includes(split))
    .slice(0, documents.length)
    .forEach(([, check, loss], place) => {
      const now = ordered[place];
      if (loss !== null) losses[now.index] = check === now.check ? loss : 'relabelled';
    });
  return losses;
}
