import {
  elementCount,
  modelShapes,
  type Architecture,
  type Head,
  type Weights,
} from '../src/recipe/architecture.ts';
import { hash, randomStream } from '../src/recipe/random.ts';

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
