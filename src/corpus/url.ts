// Addresses can hold passwords and tokens, so only the host and the path are ever shown or stored.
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
const SECRET_PARAMETER = /pass|token|key|secret|sig/i;
/** The browser's cache would keep the address. */
export const LEAVE_NO_TRACE = {
  cache: 'no-store',
  credentials: 'omit',
  referrerPolicy: 'no-referrer',
} as const;

export const isUrl = (text: string): boolean => /^https?:\/\//i.test(text);

/** A path as it may be saved in a recipe: an address loses its login and its query. */
export function withoutSecrets(path: string): string {
  if (!isUrl(path) || !URL.canParse(path)) return path;
  const { origin, pathname } = new URL(path);
  return origin + pathname;
}

/** Unlike `decodeURIComponent`, lets a stray `%` stand. */
const decoded = (part: string): string =>
  new URLSearchParams(`=${part.replace(/[+&]/g, encodeURIComponent)}`).get('')!;

function toRequest(source: UrlSource): { url: URL; headers?: HeadersInit; secrets: string[] } {
  const address = source.url.trim();
  if (!isUrl(address) || !URL.canParse(address)) refuse({ code: 'url-invalid' });
  const url = new URL(address);
  const user = source.user || decoded(url.username);
  const password = source.password || decoded(url.password);
  url.username = url.password = '';
  const inQuery = [...url.searchParams].filter(([name]) => SECRET_PARAMETER.test(name));
  const secrets = [password, ...inQuery.map(([, value]) => value)].filter(Boolean);
  if (!user && !password) return { url, secrets };
  // A login header makes a browser ask first, which ClickHouse 18 never answers.
  if (url.searchParams.has('add_http_cors_header')) {
    url.search += `&user=${encodeURIComponent(user || 'default')}&password=${encodeURIComponent(password)}`;
    return { url, secrets };
  }
  const login = btoa(String.fromCharCode(...new TextEncoder().encode(`${user}:${password}`)));
  return { url, secrets, headers: { Authorization: `Basic ${login}` } };
}

async function failureOf(response: Response, body: Blob, url: URL): Promise<string | undefined> {
  if (!response.ok) {
    const answer = await body.slice(0, 2000).text();
    return /^\s*(<|$)/.test(answer) ? `${response.statusText}.` : answer;
  }
  if (url.searchParams.has('query'))
    return CLICKHOUSE_FAILURE.exec(await body.slice(-2000).text())?.[0];
}

export async function fetchFile(
  source: UrlSource,
  signal?: AbortSignal,
  onProgress?: (bytes: number) => void,
): Promise<InputFile> {
  const { url, headers, secrets } = toRequest(source);
  const { host } = url;
  try {
    const response = await fetch(url, { headers, signal, ...LEAVE_NO_TRACE });
    checkSize('corpus', Number(response.headers.get('content-length')));
    const blob = await collect(response.body ?? new Blob().stream(), 0, onProgress);
    const failure = await failureOf(response, blob, url);
    if (failure) {
      const hidden = secrets.reduce((text, secret) => text.replaceAll(secret, '…'), failure);
      const reason = excerpt(hidden.replace(/\s+/g, ' ').trim(), 300);
      refuse({ code: 'url-refused', host, status: response.status, reason });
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
