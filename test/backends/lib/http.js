// Command line, CORS, the /ledger route, and a loopback host for fetch-style handlers.
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { ledger } from './bank.js';

export const HOST = '127.0.0.1';

/** What nginx takes by default. */
const MAX_BODY = 2 ** 20;

/** Reads `<port> [--flag ...]`. The port is PORT by default, or else 0, which takes any free one. */
export function readArgs(...flags) {
  const options = Object.fromEntries(flags.map((flag) => [flag, { type: 'boolean' }]));
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  return { port: Number(positionals[0] ?? process.env.PORT ?? 0), ...values };
}

/** GET /ledger lists executions; DELETE /ledger also clears them. Returns whether it answered. */
export function handleLedger(req, res) {
  if (req.url !== '/ledger') return false;
  allowCors(req, res);
  res.setHeader('content-type', 'application/json');
  res.end(JSON.stringify(req.method === 'DELETE' ? ledger.splice(0) : ledger));
  return true;
}

/** Serves `POST <path>` with `handler(body, url)`, which returns a web Response. A path that ends in a slash is a prefix. */
export function serve(port, path, handler) {
  const server = createServer(async (req, res) => {
    if (handleLedger(req, res)) return;
    allowCors(req, res);
    if (req.method === 'OPTIONS') return void res.writeHead(204).end();
    if (req.method !== 'POST' || !(path.endsWith('/') ? req.url.startsWith(path) : req.url === path))
      return void res.writeHead(404).end();
    if (req.headers['content-length'] > MAX_BODY) return void req.resume().on('end', () => res.writeHead(413).end());

    let response;
    try {
      response = await handler(JSON.parse(Buffer.concat(await req.toArray()).toString()), req.url);
    } catch (error) {
      response = Response.json({ error: error.message }, { status: 400 });
    }
    res.writeHead(response.status, Object.fromEntries(response.headers));
    await pipeline(Readable.fromWeb(response.body), res).catch((error) => console.error(error.message));
  });
  server.listen(port, HOST, () => announce(`http://${HOST}:${server.address().port}`));
}

export function announce(url) {
  console.log(`listening on ${url}`);
}

function allowCors(req, res) {
  res.setHeader('access-control-allow-origin', '*');
  res.setHeader('access-control-allow-methods', 'GET, POST, DELETE');
  res.setHeader('access-control-allow-headers', req.headers['access-control-request-headers'] ?? '*');
}
