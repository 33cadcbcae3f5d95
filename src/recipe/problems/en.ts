import { adaptWording } from './adapt.ts';
import { corpusWording } from './corpus.ts';
import { maskingWording } from './masking.ts';
import { modelWording } from './model.ts';
import { reviewWording } from './review.ts';
import { runWording } from './run.ts';
import { storeWording } from './store.ts';

export const wording = {
  ...adaptWording,
  ...corpusWording,
  ...maskingWording,
  ...modelWording,
  ...reviewWording,
  ...runWording,
  ...storeWording,
};
export type Wording = typeof wording;
