import {
  elementCount,
  modelShapes,
  type Architecture,
  type Head,
  type Weights,
} from '../src/recipe/architecture.ts';
import { hash, randomStream } from '../src/recipe/random.ts';

const bert = (layers: number, hiddenSize: number, heads: number, dropout = 0.1): Architecture => ({
  vocabularySize: 21_128,
  embeddingSize: hiddenSize,
  hiddenSize,
  intermediateSize: 4 * hiddenSize,
  layers,
  heads,
  positions: 512,
  firstPosition: 0,
  tokenTypes: 2,
  taskTypes: 0,
  activation: 'gelu',
  mlmActivation: 'gelu',
  normEpsilon: 1e-12,
  mlmNormEpsilon: 1e-12,
  hiddenDropout: dropout,
  attentionDropout: dropout,
  attentionOutputDropout: dropout,
  classifierDropout: dropout,
  initializerRange: 0.02,
});

export const MODELS = {
  small: { ...bert(12, 256, 4), embeddingSize: 128 },
  base: bert(12, 768, 12),
  minilm: { ...bert(6, 384, 12), vocabularySize: 30_522 },
  /** For comparing losses: large weights, or a broken attention would pass. */
  tiny: { ...bert(2, 32, 2, 0), vocabularySize: 200, embeddingSize: 16, initializerRange: 0.2 },
} satisfies Record<string, Architecture>;

export function randomWeights(architecture: Architecture, head: Head): Weights {
  const shapes = modelShapes(architecture, head);
  const spread = architecture.initializerRange * Math.sqrt(12);
  return {
    has: (name) => name in shapes,
    async read(name) {
      const random = randomStream(hash(name));
      const centre = /norm\.weight$/i.test(name) ? 1 : 0;
      return new Float32Array(elementCount(shapes[name])).map(
        () => centre + (random() - 0.5) * spread,
      );
    },
  };
}
