// Finds each file's reader by its content. Names matter only for pairing brat's two files.
import type { InputFile, ReadOptions } from '../recipe/corpus.ts';
import { refuse, type Problem } from '../recipe/problem.ts';
import { sizeOf, toBlob } from './content.ts';
import { bratReader, isBrat } from './formats/brat.ts';
import { delimitedTable } from './formats/delimited.ts';
import { jsonTable } from './formats/json.ts';
import { plainTextReader } from './formats/plain-text.ts';
import { tokenLinesReader } from './formats/token-lines.ts';
import type { Reader } from './reader.ts';
import { tableReader } from './table/table-reader.ts';
import { openText, readWhole, type TextFile } from './text.ts';
import { fileProblem, unpack, type UnpackedFile } from './unpack.ts';

const DESCRIPTION =
  /(^|\/)((readme|licen[cs]e|copying|changelog)(\.\w+)?|dataset_infos?\.json|[^/]*\.(conf|py|sh))$/i;

export interface Source extends Reader {
  name: string;
  bytes: number;
  /** How far the current pass over the file has come. */
  position: { bytes: number };
}

async function textReader(file: TextFile, options: ReadOptions): Promise<Reader> {
  if (isBrat(file.head)) refuse({ code: 'brat-text-missing' });
  const json = jsonTable(file);
  if (json) return tableReader(json, options);
  const tokenLines = tokenLinesReader(file, options);
  if (tokenLines) return tokenLines;
  const table = delimitedTable(file);
  return table ? tableReader(table, options) : plainTextReader(file);
}

export async function openSources(
  inputs: InputFile[],
  options: ReadOptions,
  signal?: AbortSignal,
): Promise<{ sources: Source[]; problems: Problem[] }> {
  const { files, problems } = await unpack(inputs, signal);
  const byName = new Map(files.map((file) => [file.name.toLowerCase(), file]));
  const partner = ({ name }: UnpackedFile, own: string, other: string): UnpackedFile | undefined =>
    name.toLowerCase().endsWith(own)
      ? byName.get(name.toLowerCase().slice(0, -4) + other)
      : undefined;

  async function open(file: UnpackedFile): Promise<Source[]> {
    const { name, content } = file;
    const position = { bytes: 0 };
    const place = { name, bytes: sizeOf(content), position };
    const onRead = (bytes: number): void => {
      signal?.throwIfAborted();
      position.bytes = bytes;
    };
    if (files.length > 1 && DESCRIPTION.test(name)) refuse({ code: 'file-not-data' });
    if (file.kind === 'parquet') {
      const { parquetTable } = await import('./formats/parquet.ts');
      return [
        { ...place, ...(await tableReader(await parquetTable(toBlob(content), onRead), options)) },
      ];
    }
    if (file.kind === 'xlsx') {
      const { readSheets, sheetReader } = await import('./formats/xlsx.ts');
      const all = await readSheets(toBlob(content));
      if (all.length === 0) refuse({ code: 'file-empty' });
      const sheets = all.map(({ sheet, grid }) => {
        const own = {
          name: all.length > 1 ? `${name}/${sheet}` : name,
          bytes: place.bytes / all.length,
        };
        return attempt(own.name, async () => [
          { ...place, ...own, ...(await sheetReader(grid, options)) },
        ]);
      });
      return (await Promise.all(sheets)).flat();
    }

    const text = await openText(name, content, options.encoding, onRead);
    const annotations = partner(file, '.txt', '.ann');
    // An .ann file is mostly ASCII, so its text is the better evidence of the encoding.
    const annotationText = async ({ content }: UnpackedFile): Promise<string> =>
      sizeOf(content)
        ? readWhole(
            await openText(
              name,
              content,
              text.encoding === 'UTF-8' ? options.encoding : text.encoding,
              onRead,
            ),
          )
        : '';
    const reader = annotations
      ? bratReader(await readWhole(text), await annotationText(annotations), options)
      : await textReader(text, options);
    problems.push(...text.problems.map((problem) => ({ ...problem, file: name })));
    return [{ ...place, ...reader, layout: { ...reader.layout, encoding: text.encoding } }];
  }

  const attempt = (name: string, work: () => Promise<Source[]>): Promise<Source[]> =>
    work().catch((error) => {
      problems.push(fileProblem(error, name));
      return [];
    });

  const opened: Source[] = [];
  for (const file of files)
    if (!partner(file, '.ann', '.txt'))
      opened.push(...(await attempt(file.name, () => open(file))));

  const labelled = opened.some(({ layout }) => layout.labelled);
  const sources = opened.filter(({ name, layout }) => {
    if (layout.labelled !== labelled) problems.push({ code: 'file-unlabelled', file: name });
    return layout.labelled === labelled;
  });
  return { sources, problems };
}
