import { jsonSchema, streamText, type FinishReason, type LanguageModel, type ToolSet } from 'ai';
import { UserFacingError } from '../../../../model/user-facing-error.js';
import { MODEL_TIMEOUT } from '../../model-timeout.js';
import { localized } from '../../model.strings.js';
import type { Prompt, Provider, ProviderEvent, Shortfall } from '../../provider.js';
import { compose } from './compose.js';
import { whenRoom } from './large-requests.js';
import { MemoWriter } from './memo.js';
import { modelMessages, plain } from './model-messages.js';
import { EXPLAIN, selectionTools } from './selection-tools.js';
import { acceptedOptions, instructionsFor, type AiSdkProviderOptions } from './settings.js';

// With no `execute`, the SDK can only report a call. Checking and running it are the assistant's work.
function toolSet(tools: Prompt['tools']): ToolSet {
  return Object.fromEntries(
    tools.map(({ name, description, parameters }) => [
      name,
      { description, inputSchema: jsonSchema(plain(parameters) as Parameters<typeof jsonSchema>[0]) },
    ]),
  );
}

/** The SDK passes these on as "other", though the servers that send them mean an ordinary end. */
const ORDINARY_ENDS = /^(stop(_sequence)?|eos(_token)?|end(_turn)?|tool_(calls?|use)|completed?)$/i;

function shortfallOf(reason: FinishReason, raw = ''): Shortfall | undefined {
  if (reason === 'stop' || reason === 'tool-calls') return undefined;
  if (reason === 'length' || /length|max_tokens/i.test(raw)) return 'length';
  if (reason === 'content-filter') return 'refusal';
  return ORDINARY_ENDS.test(raw) ? undefined : 'other';
}

const modelName = (model: LanguageModel): string => (typeof model === 'string' ? model : model.modelId);

async function* respond(options: AiSdkProviderOptions, prompt: Prompt): AsyncGenerator<ProviderEvent> {
  const { instructions, ...settings } = options;
  const { messages, tools, signal } = prompt;
  const model = modelName(options.model);
  const own = selectionTools(prompt);
  const isOwn = (name: string): boolean => own.some((tool) => tool.name === name);
  // `system` and `fullStream` are the names that versions 6 and 7 share.
  const { fullStream } = streamText({
    ...settings,
    system: await instructionsFor(instructions, prompt),
    messages: modelMessages(messages, model),
    tools: toolSet([...tools, ...own]),
    abortSignal: signal,
    // The error is thrown below; by default it would be logged as well.
    onError: settings.onError ?? (() => {}),
  });
  const streamed = new Map<string, { name: string; text: string }>();
  const memo = new MemoWriter(model);
  // Held until the reply has ended: the SDK reports a call that was cut before its arguments as one that takes none.
  const calls: ProviderEvent[] = [];
  let shortfall: Shortfall | undefined = 'other';
  let hasContent = false;

  for await (const part of fullStream) {
    memo.add(part);
    switch (part.type) {
      case 'text-delta':
        hasContent ||= /\S/.test(part.text);
        yield { type: 'text', delta: part.text };
        break;
      case 'reasoning-delta':
        yield { type: 'reasoning', delta: part.text };
        break;
      case 'source':
        yield { type: 'source', ...(part.sourceType === 'url' && { url: part.url }), title: part.title };
        break;
      case 'file':
        hasContent = true;
        yield { type: 'file', mediaType: part.file.mediaType, data: part.file.base64 };
        break;
      case 'tool-input-start':
        if (streamed.has(part.id)) throw new Error(`The model streams two calls with the id "${part.id}" at once.`);
        streamed.set(part.id, { name: part.toolName, text: '' });
        break;
      case 'tool-input-delta': {
        const call = streamed.get(part.id);
        if (!call) break;
        call.text += part.delta;
        // An empty piece of reasoning shows nothing, and says that the model is still at work.
        if (isOwn(call.name)) yield { type: 'reasoning', delta: '' };
        else yield { type: 'call-delta', id: part.id, name: call.name, delta: part.delta };
        break;
      }
      case 'tool-call': {
        const { toolCallId: id, toolName: name } = part;
        // The SDK's own reading has rounded long numbers, so the text that the model wrote comes first.
        const input: unknown = part.input;
        const args = streamed.get(id)?.text || (typeof input === 'string' ? input : JSON.stringify(input ?? {}));
        streamed.delete(id);
        if (!isOwn(name)) calls.push({ type: 'call', id, name, args });
        else calls.push(name === EXPLAIN ? { type: 'explain' } : { type: 'plan', plan: args });
        break;
      }
      case 'finish':
        shortfall = shortfallOf(part.finishReason, part.rawFinishReason);
        yield {
          type: 'usage',
          usage: { inputTokens: part.totalUsage.inputTokens, outputTokens: part.totalUsage.outputTokens },
        };
        break;
      case 'abort':
        throw signal.aborted ? signal.reason : new UserFacingError(localized('modelTimeout'));
      case 'error':
        throw part.error;
    }
  }
  if (streamed.size) shortfall ??= 'other';
  if (!hasContent && !calls.length) shortfall ??= 'empty';
  if (shortfall) yield { type: 'incomplete', reason: shortfall };
  else yield* [...calls, ...memo.events()];
}

/** A host that allows the SDK longer than our own limit means it. */
function silenceLimit({ timeout }: AiSdkProviderOptions): number {
  const given: unknown[] = typeof timeout === 'object' ? Object.values(timeout) : [timeout];
  return Math.max(MODEL_TIMEOUT, ...given.filter((limit) => typeof limit === 'number'));
}

/** Makes a provider of any model that the AI SDK can call. Keep it, and its key, on a server. */
export function aiSdkProvider(given: AiSdkProviderOptions): Provider {
  const options = acceptedOptions(given);
  const { model } = options;
  if (!model) throw new TypeError('aiSdkProvider() takes { model }, a language model of the AI SDK.');
  return {
    name: modelName(model),
    timeout: silenceLimit(options),
    respond: (prompt) => whenRoom(prompt, respond(options, prompt)),
    compose: (inquiry) => compose(options, inquiry),
  };
}
