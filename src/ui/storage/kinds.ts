// What each kind of stored item is called, and how it is downloaded and deleted.
import type { InputFile } from '../../recipe/corpus.ts';
import type { StoredItem, StoredKind } from '../../recipe/storage.ts';
import { callData } from '../data/data-worker.ts';
import { callGpu } from '../gpu-worker.ts';

interface Kind {
  title: string;
  /** What is lost with it. */
  loss: string;
  download(item: StoredItem, signal: AbortSignal): Promise<InputFile>;
  delete(item: StoredItem): Promise<void>;
}

const zipName = ({ kind, id, key }: StoredItem): string =>
  `tagsmith-${kind}-${(id || key).replace(/\W+/g, '-')}.zip`;

const asStored: Pick<Kind, 'download' | 'delete'> = {
  download: async (item, signal) => ({
    name: zipName(item),
    blob: await callData('zipStored', item.key, { signal }),
  }),
  delete: ({ key, id }) => callData('deleteStored', { key, id }),
};

export const KINDS: Record<StoredKind, Kind> = {
  model: {
    title: 'Models',
    loss: 'A model that was trained here cannot be got back.',
    download: async (item, signal) => ({
      name: zipName(item),
      blob: await callGpu('zipModel', item.key, { signal }),
    }),
    delete: ({ key }) => callGpu('deleteModel', key),
  },
  checkpoint: {
    ...asStored,
    title: 'Checkpoints',
    loss: 'Its run would have to start again from the first step.',
  },
  corpus: {
    title: 'Corpora',
    loss: 'Any review of its labels is deleted with it.',
    download: ({ id }, signal) => callData('export', { id, format: 'jsonl' }, { signal }),
    delete: ({ id }) => callData('delete', id),
  },
  review: {
    ...asStored,
    title: 'Label reviews',
    loss: 'Corrections that are not yet saved as a corpus are lost.',
  },
  run: {
    ...asStored,
    title: 'Runs',
    loss: 'Its models and its checkpoint are deleted with it.',
    delete: ({ id }) => callGpu('deleteRun', id),
  },
  comparison: { ...asStored, title: 'Comparisons', loss: 'Its runs and their models stay.' },
  tuning: { ...asStored, title: 'Fastest kernels', loss: 'They will be timed again.' },
  other: { ...asStored, title: 'Other', loss: 'This cannot be undone.' },
};
