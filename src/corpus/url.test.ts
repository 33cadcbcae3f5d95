import { createServer } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { fetchFile, withoutSecrets } from './url.ts';

const ROWS = 'x,y\n青梧银行下调利率,青梧银行\n';
const server = createServer((request, response) => {
  const answer = (status, body, headers = {}) => response.writeHead(status, headers).end(body);
  const { pathname, search } = new URL(request.url, 'http://localhost');
  if (pathname === '/login') answer(200, request.headers.authorization ?? search);
  else if (pathname === '/denied') answer(401, `Wrong password in ${search}`);
  else if (pathname === '/page') answer(200, '<html>', { 'content-type': 'text/html' });
  else if (pathname === '/huge') response.writeHead(200, { 'content-length': 2e9 }).write(ROWS);
  else if (pathname === '/broken') response.write(ROWS, () => response.destroy());
  else if (pathname === '/late')
    answer(200, `${ROWS}Code: 241, e.displayText() = DB::Exception: Memory limit`);
  else answer(200, ROWS, { 'content-type': 'text/csv; charset=UTF-8' });
});
await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
const host = `127.0.0.1:${server.address().port}`;
afterAll(() => server.close().closeAllConnections());

test('a download is named without its query', async () => {
  const { name, blob } = await fetchFile({ url: `http://${host}/?password=hush&query=SELECT 1` });
  expect([name, await blob.text()]).toEqual(['127.0.0.1.csv', ROWS]);
});

test('a login is sent as a header, from the address or from its own fields', async () => {
  const expected = `Basic ${Buffer.from('ada:p@ss+密').toString('base64')}`;
  for (const source of [
    { url: `http://ada:p%40ss+密@${host}/login` },
    { url: `http://${host}/login`, user: 'ada', password: 'p@ss+密' },
  ])
    expect(await (await fetchFile(source)).blob.text()).toBe(expected);
});

test('from a page to ClickHouse, it goes in the query', async () => {
  const url = `http://${host}/login?add_http_cors_header=1`;
  const { blob } = await fetchFile({ url, user: 'ada', password: 'a&b' });
  expect(await blob.text()).toBe('?add_http_cors_header=1&user=ada&password=a%26b');
});

test('a refusal gives the server’s reason but no password', async () => {
  const error = await fetchFile({ url: `http://${host}/denied?password=hush` }).catch((e) => e);
  expect(error.message).toMatch(/401: "Wrong password/);
  expect(JSON.stringify(error.problem)).not.toContain('hush');
  expect(withoutSecrets('http://ada:hush@localhost/a.csv?token=hush')).toBe(
    'http://localhost/a.csv',
  );
});

test.each([
  ['page', 'url-is-page'],
  ['huge', 'corpus-too-large'],
  ['broken', 'url-unreachable'],
  ['late?query=SELECT', 'url-refused'],
])('/%s is not taken for a corpus', async (path, code) => {
  await expect(fetchFile({ url: `http://${host}/${path}` })).rejects.toMatchObject({
    problem: { code },
  });
});

test('only web addresses are fetched', async () => {
  await expect(fetchFile({ url: 'data:,text' })).rejects.toMatchObject({
    problem: { code: 'url-invalid' },
  });
});
