import type { AssistantContent, ModelMessage, ToolCallPart, ToolResultPart } from 'ai';
import { answerText } from '../../../../model/answer/answer.js';
import { isExactNumber, stringify, type Json } from '../../../../model/json/json.js';
import type { CallResult, Message } from '../../../../model/messages.js';
import { resultText } from '../../../calls/results.js';
import { memoOf, type Reply } from './memo.js';
import { callIds, inTurns, portableName, withSignature } from './strict-history.js';
import { filePart, filesToSend } from './user-content.js';

type Parts = Exclude<AssistantContent, string>;

/** The AI SDK writes with `JSON.stringify`, so a number that it would round goes as a string. */
export function plain(value: Json): unknown {
  const keepDigits = (_: string, item: unknown): unknown =>
    typeof item === 'bigint' || isExactNumber(item) ? String(item) : item;
  return JSON.parse(JSON.stringify(value, keepDigits));
}

/** Half of an emoji, as cutting a text leaves, is not valid JSON to some vendors. */
const wellFormed = (text: string): string => text.replace(/\p{Cs}/gu, '\uFFFD');

function textOf({ text, calls, answer, plan, extras = [] }: Reply): string {
  const planned =
    plan && `Plan ${stringify({ id: plan.id, version: plan.version, steps: calls.map(({ step }) => step) })}`;
  const made = extras.flatMap((extra) => (extra.type === 'file' ? `(A file was sent: ${extra.mediaType}.)` : []));
  return [text, ...made, answer && answerText(answer), planned].filter(Boolean).join('\n\n');
}

function assistantParts(reply: Reply, model: string, idFor: ReturnType<typeof callIds>): Parts {
  const said = textOf(reply);
  if (!said.trim() && !reply.calls.length) return [];
  const memo = memoOf(reply, said);
  let offset = 0;
  let callIndex = 0;
  return memo.parts.flatMap((part): Parts => {
    const { providerOptions } = part;
    if (part.type === 'text') {
      const text = wellFormed(said.slice(offset, (offset += part.length)));
      return text.trim() || providerOptions ? [{ type: 'text', text, providerOptions }] : [];
    }
    if (part.type !== 'call') return [part];
    const isFirst = callIndex === 0;
    const { id, name, args } = reply.calls[callIndex++]!;
    // What a vendor attached to a call may refer to its id.
    const issued = providerOptions ? (part.id ?? id) : memo.model === model ? part.id : undefined;
    return [
      {
        type: 'tool-call',
        toolCallId: idFor(id, issued),
        toolName: portableName(name),
        input: plain(args),
        providerOptions: withSignature(providerOptions, { model, isFirst }),
      },
    ];
  });
}

function resultPart(result: CallResult, { toolCallId, toolName, providerOptions }: ToolCallPart): ToolResultPart {
  const value = wellFormed(resultText(result));
  const output = { type: result.block.is_error ? 'error-text' : 'text', value } as const;
  return { type: 'tool-result', toolCallId, toolName, output, providerOptions };
}

/** A conversation in the AI SDK's terms, in a form that strict vendors accept. `model` is the one that is asked. */
export function modelMessages(messages: readonly Message[], model: string): ModelMessage[] {
  const idFor = callIds(model);
  const chosen = filesToSend(messages);
  let calls: ToolCallPart[] = [];
  const converted = messages.flatMap((message): ModelMessage | [] => {
    switch (message.role) {
      case 'user': {
        const { text, context, files = [] } = message;
        const selection = context === undefined ? '' : `\n\nThe page's selection, as data: ${stringify(context)}`;
        const content = wellFormed(text + selection);
        if (files.length) {
          const words = content.trim() ? [{ type: 'text' as const, text: content }] : [];
          return { role: 'user', content: [...words, ...files.map((file) => filePart(file, chosen))] };
        }
        return { role: 'user', content: content.trim() ? content : '(An empty message.)' };
      }
      case 'assistant': {
        const content = assistantParts(message, model, idFor);
        calls = content.filter((part) => part.type === 'tool-call');
        return content.length ? { role: 'assistant', content } : [];
      }
      case 'tool':
        return { role: 'tool', content: message.results.map((result, index) => resultPart(result, calls[index]!)) };
    }
  });
  return inTurns(converted);
}
