import type { Weights } from '../recipe/architecture.ts';
import type { Problem } from '../recipe/problem.ts';
import { tagNames } from '../tokenize/tags.ts';
import type { Model } from './model.ts';

export interface FittedHead {
  tags: string[];
  /** The model's, with the head's fitted to `tags`, or absent if they must be drawn. */
  weights: Weights;
  notice: Problem;
}

const isHead = (name: string): boolean => name.startsWith('ner.');

/** Keeps a trained head that knows any of the labels. Its outputs for new tags start at zero. */
export function fitNerHead(
  { tags: trained = [], weights }: Pick<Model, 'tags' | 'weights'>,
  labels: Iterable<string>,
): FittedHead {
  const wanted = tagNames(labels);
  if (!wanted.slice(1).some((tag) => trained.includes(tag))) {
    return {
      tags: wanted,
      weights: { ...weights, has: (name) => !isHead(name) && weights.has(name) },
      notice: { code: 'head-new', replaced: trained },
    };
  }
  const added = wanted.filter((tag) => !trained.includes(tag));
  const tags = [...trained, ...added];
  const read = async (name: string): Promise<Float32Array> => {
    const values = await weights.read(name);
    if (!isHead(name)) return values;
    const extended = new Float32Array((values.length / trained.length) * tags.length);
    extended.set(values);
    return extended;
  };
  return { tags, weights: { ...weights, read }, notice: { code: 'head-kept', added } };
}
