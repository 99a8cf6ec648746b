import { jsonSchema, streamText, type LanguageModel, type ToolSet } from 'ai';
import type { Prompt, Provider, ProviderEvent } from '../assistant/provider.js';
import type { Json } from '../model/json.js';
import { compose } from './compose.js';
import { modelMessages, plain, type Memo } from './model-messages.js';
import { EXPLAIN, selectionTools } from './selection-tools.js';

type Settings = Parameters<typeof streamText>[0];

/** What {@link aiSdkProvider} takes. The settings are those of the AI SDK's `streamText`. */
export interface AiSdkProviderOptions extends Pick<
  Settings,
  'temperature' | 'maxOutputTokens' | 'maxRetries' | 'timeout' | 'headers' | 'providerOptions'
> {
  model: LanguageModel;
  /** The system prompt. */
  instructions?: string;
}

// With no `execute`, the SDK can only report a call. Checking and running it are the assistant's work.
function toolSet(tools: Prompt['tools']): ToolSet {
  return Object.fromEntries(
    tools.map(({ name, description, parameters }) => [
      name,
      { description, inputSchema: jsonSchema(plain(parameters) as Parameters<typeof jsonSchema>[0]) },
    ]),
  );
}

async function* respond(options: AiSdkProviderOptions, prompt: Prompt): AsyncGenerator<ProviderEvent> {
  const { messages, tools, signal } = prompt;
  const own = selectionTools(prompt);
  const isOwn = (name: string): boolean => own.some((tool) => tool.name === name);
  const { stream } = streamText({
    ...options,
    messages: modelMessages(messages),
    tools: toolSet([...tools, ...own]),
    abortSignal: signal,
    // The error is thrown below; by default it would be logged as well.
    onError() {},
  });
  const streamed = new Map<string, { name: string; text: string }>();
  const reasoning = new Map<string, Memo['reasoning'][number]>();
  const attached: Memo['calls'] = [];

  for await (const part of stream) {
    switch (part.type) {
      case 'text-delta':
        yield { type: 'text', delta: part.text };
        break;
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const { text = '', providerOptions } = reasoning.get(part.id) ?? {};
        const delta = part.type === 'reasoning-delta' ? part.text : '';
        reasoning.set(part.id, { text: text + delta, providerOptions: part.providerMetadata ?? providerOptions });
        yield { type: 'reasoning', delta };
        break;
      }
      case 'tool-input-start':
        streamed.set(part.id, { name: part.toolName, text: '' });
        break;
      case 'tool-input-delta': {
        const call = streamed.get(part.id);
        if (!call) break;
        call.text += part.delta;
        if (!isOwn(call.name)) yield { type: 'call-delta', id: part.id, name: call.name, delta: part.delta };
        break;
      }
      case 'tool-call': {
        // The SDK's own reading has rounded long numbers, so the text that the model wrote comes first.
        const input: unknown = part.input;
        const args =
          streamed.get(part.toolCallId)?.text || (typeof input === 'string' ? input : JSON.stringify(input ?? {}));
        if (part.toolName !== EXPLAIN || !isOwn(EXPLAIN)) attached.push(part.providerMetadata ?? null);
        if (!isOwn(part.toolName)) yield { type: 'call', id: part.toolCallId, name: part.toolName, args };
        else yield part.toolName === EXPLAIN ? { type: 'explain' } : { type: 'plan', plan: args };
        break;
      }
      case 'abort':
        throw signal.aborted ? signal.reason : new Error('The model took too long to answer.');
      case 'error':
        throw part.error;
    }
  }
  if (reasoning.size || attached.some(Boolean)) {
    const memo: Memo = { reasoning: [...reasoning.values()], calls: attached };
    yield { type: 'memo', memo: memo as unknown as Json };
  }
}

/** Makes a provider of any model that the AI SDK can call. Keep it, and its key, on a server. */
export function aiSdkProvider(options: AiSdkProviderOptions): Provider {
  const { model } = options;
  if (!model) throw new TypeError('aiSdkProvider() takes { model }, a language model of the AI SDK.');
  return {
    name: typeof model === 'string' ? model : model.modelId,
    respond: (prompt) => respond(options, prompt),
    compose: (inquiry) => compose(options, inquiry),
  };
}
