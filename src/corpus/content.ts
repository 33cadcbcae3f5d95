/** A small file is held as bytes: in a browser, each use of a Blob waits for another process. */
export type Content = Blob | Uint8Array<ArrayBuffer>;

export const SMALL_FILE_BYTES = 256 * 1024;

export const sizeOf = (content: Content): number =>
  content instanceof Blob ? content.size : content.length;

export const toBlob = (content: Content): Blob =>
  content instanceof Blob ? content : new Blob([content]);

export const bytesIn = async (
  content: Content,
  start = 0,
  end?: number,
): Promise<Uint8Array<ArrayBuffer>> =>
  content instanceof Blob
    ? new Uint8Array(await content.slice(start, end).arrayBuffer())
    : content.subarray(start, end);
