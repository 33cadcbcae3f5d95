import * as v from 'valibot';
import type { ModelFolder } from '../recipe/events.ts';
import { errorText, ProblemError, refuse } from '../recipe/problem.ts';

export const bytesOf = async (blob: Blob, start: number, end: number): Promise<DataView> =>
  new DataView(await blob.slice(start, end).arrayBuffer());

/** Runs a file's reader. Whatever is wrong with the file becomes a refusal that names it. */
export async function reading<Result>(
  file: string,
  blob: Blob,
  read: () => Promise<Result>,
): Promise<Result> {
  const start = await blob.slice(0, 256).text();
  if (start.startsWith('version https://git-lfs')) refuse({ code: 'lfs-pointer', file });
  if (/^\s*<(!doctype|html|head|\?xml)/i.test(start)) refuse({ code: 'web-page', file });
  try {
    return await read();
  } catch (error) {
    if (error instanceof ProblemError) throw error;
    const place = v.isValiError(error) ? v.getDotPath(error.issues[0]) : null;
    refuse({
      code: 'model-file-damaged',
      file,
      reason: (place ? `${place}: ` : '') + errorText(error),
    });
  }
}

/** Gives nothing if the folder has no such file. */
export async function readText<Result>(
  folder: ModelFolder,
  file: string,
  parse: (text: string) => Result,
): Promise<Result | undefined> {
  const blob = folder.get(file);
  return blob && reading(file, blob, async () => parse(await blob.text()));
}

export function readJson<Schema extends v.GenericSchema>(
  folder: ModelFolder,
  file: string,
  schema: Schema,
): Promise<v.InferOutput<Schema> | undefined> {
  return readText(folder, file, (text) => v.parse(schema, JSON.parse(text)));
}

export const jsonFile = (value: unknown, indent = 2): Blob =>
  new Blob([JSON.stringify(value, null, indent), '\n']);
