import type { DataApi } from '../../../workers/data.ts';
import { connectWorker } from '../worker-client.ts';

export const callData = connectWorker<DataApi>(
  () => new Worker(new URL('../../../workers/data.ts', import.meta.url), { type: 'module' }),
);
