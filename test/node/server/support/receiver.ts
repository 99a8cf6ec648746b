import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

export const SECRET = `whsec_${btoa('a key of thirty-two bytes, test.')}`;

/** A webhook's receiver on loopback. It checks each signature, and answers with the status that `answer` gives. */
export async function startReceiver(t, answer = (_heard) => 204) {
  const heard = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const notice = new Webhook(SECRET).verify(body, request.headers);
    heard.push({ id: request.headers['webhook-id'], body, ...notice });
    const status = await answer(heard);
    response.writeHead(status, { location: '/elsewhere' }).end();
    server.emit('answered');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const hears = async (count: number) => {
    while (heard.length < count) await once(server, 'answered');
    return heard;
  };
  return { url: `http://127.0.0.1:${server.address().port}/hook`, heard, hears };
}
