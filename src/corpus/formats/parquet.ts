import { parquetMetadataAsync, parquetReadObjects, type FileMetaData } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { checkSize } from '../limits.ts';
import type { Table } from '../table/table.ts';

const BATCH_ROWS = 2000;

/** Hugging Face Datasets writes the names of a `ClassLabel` into the file's metadata. */
function classLabels(metadata: FileMetaData): Table['labelNames'] {
  const json = metadata.key_value_metadata?.find(({ key }) => key === 'huggingface')?.value;
  const features: Record<string, { feature?: { names?: string[] } }> =
    JSON.parse(json ?? '{}').info?.features ?? {};
  return Object.fromEntries(
    Object.entries(features).map(([column, { feature }]) => [column, feature?.names]),
  );
}

/** A row's line is its number from 1. */
export async function parquetTable(blob: Blob, onRead: (bytes: number) => void): Promise<Table> {
  const file = {
    byteLength: blob.size,
    slice: (start: number, end?: number) => blob.slice(start, end).arrayBuffer(),
  };
  const metadata = await parquetMetadataAsync(file);
  const groups = metadata.row_groups;
  const size = groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
  checkSize('corpus', size);
  return {
    format: 'Parquet',
    labelNames: classLabels(metadata),
    async *rows() {
      let rowStart = 0;
      for (const group of groups) {
        const rowEnd = rowStart + Number(group.num_rows);
        const records = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd });
        for (let start = 0; start < records.length; start += BATCH_ROWS) {
          const first = rowStart + start;
          onRead((blob.size * first) / Number(metadata.num_rows));
          yield records
            .slice(start, start + BATCH_ROWS)
            .map((cells, index) => ({ line: first + index + 1, cells }));
        }
        rowStart = rowEnd;
      }
    },
  };
}
