// Model APIs on loopback, in the vendors' wire formats. A script stands in for the language model.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import { aiSdkProvider } from '../../../src/ai-sdk.js';
import { createAssistant, defineTool } from '../../../src/core.js';
import { Client } from '../assistant/support/client.js';
import { serve } from '../server/support/serve.js';

/** The script gives a list of events to stream, or `{status, body}`, or nothing to leave the request open. */
export async function modelApi(t, script) {
  const requests = [];
  const server = await serve(async (request, response) => {
    const body = await json(request);
    const reply = script(body, requests.push(body) - 1);
    if (!reply) return;
    if (reply.status) {
      const headers = { 'content-type': 'application/json', 'retry-after-ms': '1' };
      return void response.writeHead(reply.status, headers).end(JSON.stringify(reply.body));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(reply.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  });
  t.after(server.close);
  const settings = { baseURL: server.url, apiKey: 'test' };
  return { requests, settings, compatible: createOpenAICompatible({ name: 'local', ...settings }) };
}

/** A chat completion. Each part is text or a call. With `finish` null, the stream just ends. */
export function completion(parts, finish = parts.some((part) => part.name) ? 'tool_calls' : 'stop') {
  let index = 0;
  const callOf = ({ id = `call_${index}`, name, args = '', ...rest }) => ({
    tool_calls: [{ index: index++, id, type: 'function', function: { name, arguments: args }, ...rest }],
  });
  const choices = parts.map((part) => ({ delta: typeof part === 'string' ? { content: part } : callOf(part) }));
  if (finish) choices.push({ delta: {}, finish_reason: finish });
  return choices.map((choice) => ({ choices: [{ index: 0, ...choice }] }));
}

/** A reply of OpenAI's Responses API, made of these items. */
export function response(items, incomplete?) {
  const events = items.flatMap(({ text, ...item }, output_index) => [
    { type: 'response.output_item.added', output_index, item },
    ...(text ? [{ type: 'response.output_text.delta', item_id: item.id, delta: text }] : []),
    { type: 'response.output_item.done', output_index, item: { status: 'completed', ...item } },
  ]);
  const usage = { input_tokens: 1, output_tokens: 1 };
  return [
    { type: 'response.created', response: { id: 'resp_1', created_at: 1, model: 'gpt-5' } },
    ...events,
    {
      type: incomplete ? 'response.incomplete' : 'response.completed',
      response: { usage, incomplete_details: incomplete && { reason: incomplete } },
    },
  ];
}

/** An assistant whose `archive` needs no card and no arguments, and whose `pay` needs a card. */
export function shop(provider, options = {}) {
  const ran = [];
  const errors = [];
  const tool = (name, input, suggestConfirmation) =>
    defineTool({ name, description: name, input, suggestConfirmation, handler: (args) => (ran.push(args), 'Done') });
  const tools = [
    tool('archive', z.object({ before: z.string().optional() }), false),
    tool('pay', z.object({ amount: z.number() }), true),
  ];
  const assistant = createAssistant({ tools, provider, onError: (error) => errors.push(error), ...options });
  return { assistant, client: new Client(assistant), ran, errors, tools };
}

export const shopWith = (model, options?) => shop(aiSdkProvider({ model }), options);

export const noticesOf = ({ events }) => events.filter(({ type }) => type === 'error').map(({ code }) => code);
