import type { Architecture } from '../src/recipe/architecture.ts';
import { BENCHMARK_MODELS } from '../src/workflows/benchmark.ts';

const { 'ELECTRA-small': small, 'BERT-base': base } = BENCHMARK_MODELS;
const sized = (layers: number, hiddenSize: number, heads: number): Architecture => ({
  ...base,
  layers,
  heads,
  hiddenSize,
  embeddingSize: hiddenSize,
  intermediateSize: 4 * hiddenSize,
});

export const MODELS = {
  small,
  base,
  minilm: { ...sized(6, 384, 12), vocabularySize: 30_522 },
  /** For the host's time: every dispatch of a 12-layer step, with next to no work in it. */
  thin: { ...sized(12, 8, 2), vocabularySize: 200, embeddingSize: 4 },
  /** For comparing losses: no dropout, and large weights, or a broken attention would pass. */
  tiny: {
    ...sized(2, 32, 2),
    vocabularySize: 200,
    embeddingSize: 16,
    initializerRange: 0.2,
    hiddenDropout: 0,
    attentionDropout: 0,
    attentionOutputDropout: 0,
    classifierDropout: 0,
  },
} satisfies Record<string, Architecture>;
