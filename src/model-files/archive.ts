import type { ModelFolder } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import { CONFIG_FILES } from './config.ts';
import { reading } from './file-reading.ts';
import { WEIGHT_FILES } from './weight-files.ts';
import { unzipEntry, writeZip, zipEntries } from './zip.ts';

export const zipFolder = (folder: ModelFolder): Promise<Blob> => writeZip(folder);

/** Clones and Trainer's folders also hold gigabytes that are of no use here. */
const USEFUL = /\.(json|txt|md|safetensors)$|^pytorch_model.*\.bin$/;

interface Candidate {
  path: string;
  open(): Blob | Promise<Blob>;
}

async function candidatesIn(name: string, blob: Blob): Promise<Candidate[]> {
  if (!/\.zip$/i.test(name)) return [{ path: name, open: () => blob }];
  const entries = await reading(name, blob, () => zipEntries(blob));
  return entries.map((entry) => ({
    path: `${name}/${entry.filename}`,
    open: () => reading(name, blob, () => unzipEntry(entry)),
  }));
}

/** Finds the model in a dropped folder or zip: the outermost folder that holds weights. */
export async function toModelFolder(files: { name: string; blob: Blob }[]): Promise<ModelFolder> {
  const candidates = await Promise.all(files.map(({ name, blob }) => candidatesIn(name, blob)));
  const placed = candidates.flat().map(({ path, open }) => {
    const parts = path.split(/[/\\]/);
    return { name: parts.pop()!, depth: parts.length, folder: parts.join('/'), open };
  });
  const markers = [WEIGHT_FILES, CONFIG_FILES]
    .map((names) => placed.filter(({ name }) => names.includes(name)))
    .find((found) => found.length > 0);
  if (!markers) refuse({ code: 'model-config-missing' });
  const least = Math.min(...markers.map(({ depth }) => depth));
  const folders = [
    ...new Set(markers.filter(({ depth }) => depth === least).map(({ folder }) => folder)),
  ];
  if (folders.length > 1) refuse({ code: 'model-ambiguous', folders });

  const inside = placed.filter(({ folder, name }) => folder === folders[0] && USEFUL.test(name));
  const hasSafetensors = inside.some(({ name }) => name.startsWith(WEIGHT_FILES[0]));
  const model: ModelFolder = new Map();
  for (const { name, open } of inside) {
    if (!(hasSafetensors && name.startsWith('pytorch_model'))) model.set(name, await open());
  }
  return model;
}
