import {
  BlobReader,
  BlobWriter,
  ZipReader,
  ZipWriter,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import { bytesOf } from './file-reading.ts';

const LOCAL_HEADER_BYTES = 30;
// Callers are workers already.
const OPTIONS = { useWebWorkers: false };

export const isZip = async (blob: Blob): Promise<boolean> =>
  (await blob.slice(0, 4).text()) === 'PK\x03\x04';

export async function zipEntries(zip: Blob): Promise<FileEntry[]> {
  const entries = await new ZipReader(new BlobReader(zip), OPTIONS).getEntries();
  return entries.filter((entry) => !entry.directory);
}

export const unzipEntry = (entry: FileEntry): Promise<Blob> =>
  entry.getData(new BlobWriter(), { checkSignature: true });

/** The files of a zip without compression, as views of it: nothing is copied. */
export async function storedZipFiles(zip: Blob): Promise<Map<string, Blob>> {
  const files = new Map<string, Blob>();
  for (const { filename, offset, compressionMethod, compressedSize } of await zipEntries(zip)) {
    if (compressionMethod !== 0) throw new Error(`${filename} is compressed`);
    const header = await bytesOf(zip, offset, offset + LOCAL_HEADER_BYTES);
    const [nameBytes, extraBytes] = [header.getUint16(26, true), header.getUint16(28, true)];
    const start = offset + LOCAL_HEADER_BYTES + nameBytes + extraBytes;
    files.set(filename, zip.slice(start, start + compressedSize));
  }
  return files;
}

/** Weights hardly compress, so files are stored as they are. */
export async function writeZip(files: Map<string, Blob>): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter('application/zip'), { ...OPTIONS, level: 0 });
  for (const [name, blob] of files) await writer.add(name, new BlobReader(blob));
  return writer.close();
}
