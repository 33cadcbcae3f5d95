import type { ExportApi } from '../../../workers/export.ts';
import { connectWorker } from '../worker-client.ts';

export const callExport = connectWorker<ExportApi>(
  () => new Worker(new URL('../../../workers/export.ts', import.meta.url), { type: 'module' }),
);
