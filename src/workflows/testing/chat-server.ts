import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** An OpenAI-compatible endpoint on the loopback interface, which records what it is sent. */
export async function chatServer(content) {
  const chat = { content, status: 200, headers: {}, requests: [], url: '', close: () => {} };
  const server = createServer(async (request, response) => {
    response.setHeader('Access-Control-Allow-Origin', '*');
    response.setHeader('Access-Control-Allow-Headers', 'authorization, content-type');
    if (request.method === 'OPTIONS') return response.end();
    const { url: path, headers } = request;
    chat.requests.push({ path, key: headers.authorization, body: await json(request) });
    const reply =
      chat.status === 200
        ? { choices: [{ message: { role: 'assistant', content: chat.content } }] }
        : { error: { message: chat.content } };
    response.writeHead(chat.status, chat.headers).end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  chat.url = `http://127.0.0.1:${server.address().port}/v1`;
  chat.close = () => server.close().closeAllConnections();
  return chat;
}
