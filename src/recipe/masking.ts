import type { Document } from './document.ts';
import type { Problem } from './problem.ts';
import type { Stage } from './recipe.ts';

export type Masking = Pick<Stage, 'masking' | 'phrases'>;

/** A unit and what became of it, or without a `fate` the text between units. */
export interface PreviewPiece {
  text: string;
  fate?: 'context' | 'hidden' | 'replaced' | 'kept';
}

export interface MaskPreview {
  texts: PreviewPiece[][];
  notices: Problem[];
}

/** Says where the settings do less than they seem to. */
export function maskingNotices(
  { masking = 'token', phrases = [] }: Masking,
  documents: Document[],
): Problem[] {
  if (phrases.length > 0) return masking === 'token' ? [{ code: 'phrases-unused' }] : [];
  const lacksEntities = masking === 'entity' && documents.every(({ spans }) => spans.length === 0);
  return lacksEntities ? [{ code: 'nothing-but-words-to-mask' }] : [];
}
