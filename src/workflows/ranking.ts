import type { Document, Judgement } from '../recipe/document.ts';
import type { Predictor } from './predictor.ts';

export interface Suspect extends Judgement {
  /** Its place among the documents, from 0. */
  index: number;
}

/** Doubt has one scale for training documents and another for the rest, so they merge by percentile. */
function byDoubt(suspects: Suspect[]): Suspect[] {
  return [true, false]
    .flatMap((trainedOn) =>
      suspects
        .filter((suspect) => suspect.trainedOn === trainedOn)
        .sort((a, b) => b.doubt - a.doubt)
        .map((suspect, rank, group) => ({ suspect, percentile: (rank + 0.5) / group.length })),
    )
    .sort((a, b) => a.percentile - b.percentile || b.suspect.doubt - a.suspect.doubt)
    .map(({ suspect }) => suspect);
}

/** The likeliest wrong label first; or where nothing is labelled, the least certain prediction. */
export async function rankDocuments(
  predictor: Pick<Predictor, 'judge'>,
  documents: Document[],
  onProgress: (share: number) => unknown,
  signal?: AbortSignal,
): Promise<Suspect[]> {
  const suspects: Suspect[] = [];
  for await (const judgement of predictor.judge(documents, signal)) {
    suspects.push({ index: suspects.length, ...judgement });
    await onProgress(suspects.length / documents.length);
  }
  return documents.some(({ spans }) => spans.length > 0)
    ? byDoubt(suspects)
    : suspects.sort((a, b) => b.uncertainty - a.uncertainty);
}
