import {
  BlobReader,
  BlobWriter,
  Reader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import { bytesOf } from './file-reading.ts';

const LOCAL_HEADER_BYTES = 30;
const BLOCK_BYTES = 2 ** 20;
// Callers are workers already.
const OPTIONS = { useWebWorkers: false };

export const ZIP_SIGNATURE = 'PK\x03\x04';

export const isZip = async (blob: Blob): Promise<boolean> =>
  (await blob.slice(0, 4).text()) === ZIP_SIGNATURE;

/** Reads ahead, since a read of a Blob costs more than a small entry does. */
class BlockReader extends Reader<Blob> {
  private block = { start: 0, bytes: new Uint8Array() };

  constructor(private readonly blob: Blob) {
    super(blob);
    this.size = blob.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    let { block } = this;
    if (start < block.start || start + length > block.start + block.bytes.length) {
      const ahead = this.blob.slice(start, start + Math.max(length, BLOCK_BYTES));
      block = this.block = { start, bytes: new Uint8Array(await ahead.arrayBuffer()) };
    }
    return block.bytes.slice(start - block.start, start - block.start + length);
  }
}

export async function zipEntries(zip: Blob): Promise<FileEntry[]> {
  const entries = await new ZipReader(new BlockReader(zip), OPTIONS).getEntries();
  return entries.filter((entry) => !entry.directory);
}

export const unzipEntry = (entry: FileEntry): Promise<Blob> =>
  entry.getData(new BlobWriter(), { checkSignature: true });

export const unzipBytes = (entry: FileEntry): Promise<Uint8Array<ArrayBuffer>> =>
  entry.getData(new Uint8ArrayWriter(), { checkSignature: true });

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
