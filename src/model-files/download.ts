// One file over HTTP, in parts that are stored as they arrive so that a later try can resume.
import { errorText, refuse } from '../recipe/problem.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { readRecord, writeRecord } from '../store/records.ts';

const PART_BYTES = 8 * 2 ** 20;
const STALL_MS = 60_000;
/** The waits between tries that bring nothing new. */
const RETRY_MS = [250, 1000, 3000];
const ABSENT = [401, 403, 404, 410];

/** Which version of a file the stored parts are from. */
interface Progress {
  etag: string | null;
  /** 0 if the server does not say. */
  total: number;
  loaded: number;
}

export interface Download {
  url: string;
  store: KeyValueStore;
  /** What the keys of this file's parts start with. */
  key: string;
  onProgress(loaded: number, total: number): void;
  signal: AbortSignal;
}

/** The network's fault, so worth another try. */
class Interruption extends Error {}

function interrupt(error: unknown): never {
  const cause = error instanceof Error && error.cause;
  throw new Interruption(errorText(cause || error));
}

class Transfer {
  parts: Blob[] = [];
  private progress: Progress = { etag: null, total: 0, loaded: 0 };

  constructor(private readonly download: Download) {}

  get loaded(): number {
    return this.parts.reduce((sum, part) => sum + part.size, 0);
  }

  async restore(): Promise<void> {
    const { store, key } = this.download;
    this.progress = (await readRecord<Progress>(store, key)) ?? this.progress;
    while (this.loaded < this.progress.loaded) {
      const part = await store.get<Blob>(`${key}/${this.loaded}`);
      if (!part) break;
      this.parts.push(part);
    }
  }

  private async keep(chunks: Uint8Array<ArrayBuffer>[]): Promise<void> {
    if (!chunks.some(({ length }) => length > 0)) return;
    const { store, key } = this.download;
    const part = new Blob(chunks.splice(0));
    // Keyed by where they start, parts fit together even if two tabs wrote them.
    await store.set(`${key}/${this.loaded}`, part);
    this.parts.push(part);
    await writeRecord(store, key, { ...this.progress, loaded: this.loaded });
  }

  /** Asks for the rest of the file. Gives the status if the file is not there. */
  async attempt(): Promise<number | undefined> {
    const { url, signal, onProgress } = this.download;
    let { loaded } = this;
    if (loaded > 0 && loaded === this.progress.total) return;

    const connection = new AbortController();
    const stop = (): void => connection.abort(signal.reason);
    const awaited = <Result>(work: Promise<Result>): Promise<Result> => {
      const timer = setTimeout(() => connection.abort(new Error('no answer')), STALL_MS);
      return work.catch(interrupt).finally(() => clearTimeout(timer));
    };
    signal.addEventListener('abort', stop);
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    try {
      // If-Range would need a CORS preflight, so the answer's ETag and size are compared instead.
      const headers: HeadersInit = loaded > 0 ? { Range: `bytes=${loaded}-` } : {};
      // A source has no need to know which page asks.
      const response = await awaited(
        fetch(url, { headers, signal: connection.signal, referrerPolicy: 'no-referrer' }),
      );
      if (ABSENT.includes(response.status)) return response.status;
      const etag = response.headers.get('ETag');
      const encoded = response.headers.has('Content-Encoding');
      const length = encoded ? 0 : Number(response.headers.get('Content-Length'));
      if (response.status === 200) {
        [this.parts, loaded] = [[], 0];
        this.progress = { etag, total: length, loaded: 0 };
      } else if (response.status !== 206 && response.status !== 416) {
        throw new Interruption(`the server answered ${response.status}`);
      } else if (
        !response.ok ||
        etag !== this.progress.etag ||
        loaded + length !== this.progress.total
      ) {
        this.parts = [];
        throw new Interruption('the file has changed');
      }

      const reader = response.body!.getReader();
      for (let read, kept = loaded; !(read = await awaited(reader.read())).done;) {
        chunks.push(read.value);
        loaded += read.value.length;
        onProgress(loaded, Math.max(loaded, this.progress.total));
        if (loaded - kept < PART_BYTES) continue;
        await this.keep(chunks);
        kept = loaded;
      }
      if (loaded < this.progress.total) throw new Interruption('the connection closed early');
    } finally {
      signal.removeEventListener('abort', stop);
      connection.abort();
      await this.keep(chunks);
    }
  }
}

/** The file's parts, or the HTTP status if the source does not have it. */
export async function downloadFile(download: Download): Promise<Blob[] | number> {
  const transfer = new Transfer(download);
  await transfer.restore();
  for (let failures = 0, furthest = 0; ; failures++) {
    download.signal.throwIfAborted();
    try {
      return (await transfer.attempt()) ?? transfer.parts;
    } catch (error) {
      download.signal.throwIfAborted();
      if (!(error instanceof Interruption)) throw error;
      if (transfer.loaded > furthest) [failures, furthest] = [0, transfer.loaded];
      if (failures === RETRY_MS.length) {
        refuse({ code: 'download-failed', url: download.url, reason: error.message });
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS[failures]));
    }
  }
}
