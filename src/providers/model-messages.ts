import type { AssistantContent, ModelMessage, ProviderMetadata } from 'ai';
import type { Message } from '../assistant/provider.js';
import { resultText } from '../assistant/results.js';
import { answerText } from '../model/answer.js';
import { isExactNumber, stringify, type Json } from '../model/json.js';

/** What some vendors want back with a reply: its signed reasoning, and what they attached to each call. */
export interface Memo {
  reasoning: { text: string; providerOptions?: ProviderMetadata }[];
  calls: (ProviderMetadata | null)[];
}

/** The AI SDK writes with `JSON.stringify`, so a number that it would round goes as a string. */
export function plain(value: Json): unknown {
  const keepDigits = (_: string, item: unknown): unknown =>
    typeof item === 'bigint' || isExactNumber(item) ? String(item) : item;
  return JSON.parse(JSON.stringify(value, keepDigits));
}

function assistantContent({
  text,
  calls,
  memo,
  answer,
  plan,
}: Message & { role: 'assistant' }): Exclude<AssistantContent, string> {
  const { reasoning = [], calls: attached = [] } = (memo ?? {}) as Partial<Memo>;
  const planned =
    plan && `Plan ${stringify({ id: plan.id, version: plan.version, steps: calls.map(({ step }) => step) })}`;
  const said = [text, answer && answerText(answer), planned].filter(Boolean).join('\n\n');
  return [
    ...reasoning.map((part) => ({ type: 'reasoning' as const, ...part })),
    ...(said ? [{ type: 'text' as const, text: said }] : []),
    ...calls.map(({ id, name, args }, index) => ({
      type: 'tool-call' as const,
      toolCallId: id,
      toolName: name,
      input: plain(args),
      providerOptions: attached[index] ?? undefined,
    })),
  ];
}

/** A conversation in the AI SDK's terms. */
export function modelMessages(messages: readonly Message[]): ModelMessage[] {
  return messages.flatMap((message): ModelMessage | [] => {
    switch (message.role) {
      case 'user': {
        const { text, context } = message;
        const selection = context === undefined ? '' : `\n\nThe page's selection, as data: ${stringify(context)}`;
        return { role: 'user', content: text + selection };
      }
      case 'assistant':
        return message.text || message.answer || message.calls.length
          ? { role: 'assistant', content: assistantContent(message) }
          : [];
      case 'tool':
        return {
          role: 'tool',
          content: message.results.map((result) => ({
            type: 'tool-result',
            toolCallId: result.block.tool_use_id,
            toolName: result.name,
            output: { type: result.block.is_error ? 'error-text' : 'text', value: resultText(result) },
          })),
        };
    }
  });
}
