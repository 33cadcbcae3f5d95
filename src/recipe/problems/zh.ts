import type { Wording } from './en.ts';
import { corpusWording } from './zh/corpus.ts';
import { modelWording } from './zh/model.ts';
import { reviewWording } from './zh/review.ts';
import { runWording } from './zh/run.ts';
import { storeWording } from './zh/store.ts';

export const wording: Wording = {
  ...corpusWording,
  ...modelWording,
  ...reviewWording,
  ...runWording,
  ...storeWording,
};
