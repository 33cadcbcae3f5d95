import type { InputFile } from '../recipe/corpus.ts';
import { ProblemError, refuse } from '../recipe/problem.ts';
import { checkSize, collect } from './limits.ts';
import { excerpt } from './reader.ts';

export interface UrlSource {
  url: string;
  user?: string;
  password?: string;
}

const EXTENSIONS: Record<string, string | undefined> = {
  'text/csv': '.csv',
  'text/tab-separated-values': '.tsv',
};
/** Once ClickHouse has begun to send rows, it can report a failure only after the last of them. */
const CLICKHOUSE_FAILURE = /Code: \d+[,.] .*DB::Exception.*/;

export const isUrl = (text: string): boolean => /^https?:\/\//i.test(text);

/**
 * Downloads one file. Only the host and the path's last part go into its name and into messages,
 * since the rest of an address can hold a password or a token.
 */
export async function fetchFile(
  source: UrlSource,
  signal?: AbortSignal,
  onProgress?: (bytes: number) => void,
): Promise<InputFile> {
  const address = source.url.trim();
  if (!isUrl(address) || !URL.canParse(address)) refuse({ code: 'url-invalid' });
  const url = new URL(address);
  const { host } = url;
  const decoded = (part: string): string =>
    new URLSearchParams(`=${part.replace(/[+&]/g, encodeURIComponent)}`).get('')!;
  const user = source.user || decoded(url.username);
  const password = source.password || decoded(url.password);
  url.username = url.password = '';
  const login = btoa(
    String.fromCharCode(...new TextEncoder().encode(`${user || 'default'}:${password}`)),
  );
  const headers = user || password ? { Authorization: `Basic ${login}` } : undefined;

  try {
    // The browser's cache would keep the address, with any password in it.
    const response = await fetch(url, {
      headers,
      signal,
      cache: 'no-store',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
    });
    checkSize('corpus', Number(response.headers.get('content-length')));
    const blob = await collect(response.body ?? new Blob().stream(), 0, onProgress);
    const failure = CLICKHOUSE_FAILURE.exec(await blob.slice(-2000).text())?.[0];
    if (!response.ok || failure) {
      const secrets = [
        password,
        ...[...url.searchParams].flatMap(([key, value]) =>
          /pass|token|key|secret|sig/i.test(key) ? value : [],
        ),
      ];
      const answer = (await blob.slice(0, 2000).text()).replace(/^\s*<.*/s, '');
      const reason = secrets
        .filter(Boolean)
        .reduce(
          (text, secret) => text.replaceAll(secret, '…'),
          (response.ok ? failure! : answer) || response.statusText,
        );
      refuse({
        code: 'url-refused',
        host,
        status: response.status,
        reason: excerpt(reason.replace(/\s+/g, ' ').trim(), 300),
      });
    }
    const type = response.headers.get('content-type')?.split(';')[0] ?? '';
    if (type === 'text/html') refuse({ code: 'url-is-page', host });
    const name = decoded(url.pathname.split('/').at(-1)!) || url.hostname;
    return { name: /\.[ct]sv$/i.test(name) ? name : name + (EXTENSIONS[type] ?? ''), blob };
  } catch (error) {
    if (error instanceof ProblemError || signal?.aborted) throw error;
    refuse({ code: 'url-unreachable', host });
  }
}

/** A path as it may be saved in a recipe: an address loses its login and its query. */
export function withoutSecrets(path: string): string {
  if (!isUrl(path) || !URL.canParse(path)) return path;
  const { origin, pathname } = new URL(path);
  return origin + pathname;
}
