import { json } from 'node:stream/consumers';
import { serve, type Served } from './serve.js';
import type { Wire } from './wire.js';

/** What a scripted model says: text, a call with its arguments as text, or an HTTP status to fail with. */
export type ModelReply = string | { name: string; args: string } | number;

function deltasOf(reply: Exclude<ModelReply, number>): Wire[] {
  if (typeof reply === 'string') return reply.split(/(?<= )/).map((content) => ({ content }));
  const start = { index: 0, id: 'call_0', type: 'function', function: { name: reply.name, arguments: '' } };
  const pieces = reply.args.match(/.{1,9}/gs)!.map((piece) => ({ index: 0, function: { arguments: piece } }));
  return [start, ...pieces].map((call) => ({ tool_calls: [call] }));
}

/** An OpenAI-compatible chat server on loopback. A script stands in for the language model. */
export async function modelServer(script: (body: Wire) => ModelReply): Promise<Served & { requests: Wire[] }> {
  const requests: Wire[] = [];
  const served = await serve(async (request, response) => {
    if (request.method === 'GET') return void response.writeHead(404).end();
    const body = (await json(request)) as Wire;
    requests.push(body);
    const reply = script(body);
    if (typeof reply === 'number')
      return void response.writeHead(reply).end('{"error":{"message":"The model is down."}}');
    if (!body.stream) {
      const choices = [{ index: 0, message: { role: 'assistant', content: reply }, finish_reason: 'stop' }];
      return void response.end(JSON.stringify({ choices, usage: { prompt_tokens: 30, completion_tokens: 7 } }));
    }
    const send = (choice: Wire) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const delta of deltasOf(reply)) send({ delta });
    send({ delta: {}, finish_reason: typeof reply === 'string' ? 'stop' : 'tool_calls' });
    if (body.stream_options?.include_usage) {
      response.write(
        `data: ${JSON.stringify({ choices: [], usage: { prompt_tokens: 30, completion_tokens: 7 } })}\n\n`,
      );
    }
    response.end('data: [DONE]\n\n');
  });
  return { ...served, requests };
}
