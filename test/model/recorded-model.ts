import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createParser } from 'eventsource-parser';
import { aiSdkProvider } from '../../src/ai-sdk.js';
import type { Provider } from '../../src/core.js';

/** A reply as the model's API sent it, before any of this package's code read it. */
export interface RawReply {
  text: string;
  calls: { name: string; args: string }[];
  /** The JSON Schemas of the tools that were offered, by name. */
  schemas: Record<string, object>;
}

/** A processor alone can take minutes over one reply. */
const PATIENCE = 20 * 60_000;

function piecesOf(body: string, streamed: boolean) {
  if (!streamed) return [JSON.parse(body).choices[0].message];
  const pieces = [];
  createParser({
    onEvent: ({ data }) => data !== '[DONE]' && pieces.push(JSON.parse(data).choices[0]?.delta ?? {}),
  }).feed(body);
  return pieces;
}

function replyOf(request, body: string): RawReply {
  const offered = (request.tools ?? []).map(({ function: tool }) => [tool.name, tool.parameters]);
  const reply: RawReply = { text: '', calls: [], schemas: Object.fromEntries(offered) };
  for (const { content, tool_calls: calls } of piecesOf(body, request.stream)) {
    reply.text += content ?? '';
    for (const { function: piece } of calls ?? []) {
      if (piece.name) reply.calls.push({ name: piece.name, args: '' });
      reply.calls.at(-1)!.args += piece.arguments ?? '';
    }
  }
  return reply;
}

export interface RecordedModel {
  provider: Provider;
  /** The replies since the last call of this. */
  takeReplies(): RawReply[];
}

/** A real model behind an OpenAI-compatible API, with a record of what it wrote to check the package against. */
export function recordedModel(api: { url: string; name: string; key?: string }, instructions: string): RecordedModel {
  const replies: RawReply[] = [];
  const vendor = createOpenAICompatible({
    name: 'real',
    baseURL: api.url,
    apiKey: api.key,
    supportsStructuredOutputs: true,
    async fetch(url, init) {
      const response = await fetch(url, init);
      if (response.ok) replies.push(replyOf(JSON.parse(init!.body as string), await response.clone().text()));
      return response;
    },
  });
  const model = vendor(api.name);
  const provider = aiSdkProvider({ model, instructions, temperature: 0, maxOutputTokens: 250, maxRetries: 0 });
  return { provider: { ...provider, timeout: PATIENCE }, takeReplies: () => replies.splice(0) };
}
