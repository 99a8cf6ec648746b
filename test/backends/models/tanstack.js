// A scripted stand-in for a language model.
import { randomUUID } from 'node:crypto';
import { fakeText } from '@tanstack/ai/testing';
import * as bank from '../lib/bank.js';

const textOf = ({ content }) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.content ?? '').join('');
export const lastUserText = (messages) => textOf(messages.findLast((message) => message.role === 'user') ?? {});

function modelStep({ request: { messages } }) {
  const calls = messages.flatMap((message) => message.toolCalls ?? []);
  const results = messages.slice(messages.findLastIndex((message) => message.role !== 'tool') + 1).map((message) => ({
    tool: calls.find((call) => call.id === message.toolCallId)?.function.name,
    output: textOf(message),
  }));
  const step = bank.scriptedStep(lastUserText(messages), results);
  if (step.fail) return { error: bank.MODEL_ERROR };
  const toolCalls = step.calls.map(({ name, args, id = `call-${randomUUID().slice(0, 8)}` }) => ({
    id,
    name,
    input: args,
  }));
  return { text: step.text, toolCalls, finishReason: { length: 'length', filter: 'content_filter' }[step.ending] };
}

export function createAdapter() {
  const adapter = fakeText();
  adapter.setResponses(Array(20).fill(modelStep));
  return adapter;
}
