import { afterEach, beforeEach, expect, test } from 'vitest';
import { marked } from '../corpus/testing/corpus.ts';
import { askOpinion } from './second-opinion.ts';
import { chatServer } from './testing/chat-server.ts';

const text = '😀 Ada and Adam left 北京大学 for 北京.';
const reply = (...pairs) =>
  JSON.stringify({ entities: pairs.map(([text, type]) => ({ text, type })) });
let chat;
const ask = (endpoint = {}, asked = text) =>
  askOpinion(
    { url: chat.url, model: 'small', ...endpoint },
    { text: asked, types: ['PER', 'LOC', 'ORG'] },
  );

beforeEach(async () => void (chat = await chatServer(reply())));
afterEach(() => chat.close());

test('sends the text and the types, and keeps of the reply only what is in the text', async () => {
  const listed = reply(
    ['Ada', 'per'],
    ['北京', 'LOC'],
    ['北京大学', 'ORG'],
    ['Paris', 'LOC'],
    ['left', 'VERB'],
    ['', 'PER'],
    ['\ud83d', 'PER'],
  );
  chat.content = `<think>Is it {"entities": []}?</think>Here:\n\`\`\`json\n${listed}\n\`\`\``;
  const { spans, discarded } = await ask({ url: `${chat.url}/`, key: 'k-123' });
  expect(marked({ text, spans })).toBe(
    '😀 [Ada](PER) and Adam left [北京大学](ORG) for [北京](LOC).',
  );
  expect(discarded).toBe(4);
  const messages = [
    { role: 'system', content: expect.stringContaining('["PER","LOC","ORG"]') },
    { role: 'user', content: text },
  ];
  expect(chat.requests).toEqual([
    { path: '/v1/chat/completions', key: 'Bearer k-123', body: { model: 'small', messages } },
  ]);
});

test('takes a bare list, and refuses prose', async () => {
  chat.content = '[{"text": "Adam", "type": "PER"}]';
  expect((await ask()).spans).toEqual([{ start: 11, end: 15, label: 'PER' }]);
  chat.content = 'I see two people.';
  await expect(ask()).rejects.toThrow('no list of entities');
});

test('passes on a refusal without the key', async () => {
  Object.assign(chat, { status: 401, content: 'Wrong key: k-123' });
  await expect(ask({ key: 'k-123' })).rejects.toThrow('answered 401 (Wrong key: …)');
});

test('does not follow a redirect', async () => {
  Object.assign(chat, { status: 307, headers: { Location: `${chat.url}/elsewhere` } });
  await expect(ask()).rejects.toThrow('does not redirect');
  expect(chat.requests).toHaveLength(1);
});

test('sends nothing without an address, or of a very long document', async () => {
  await expect(ask({ url: '' })).rejects.toThrow('must start with http');
  await expect(ask({}, text.repeat(1000))).rejects.toThrow('Nothing was sent');
  expect(chat.requests).toEqual([]);
});
