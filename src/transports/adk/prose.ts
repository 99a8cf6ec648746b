import type { JsonObject } from '../../model/json/json.js';
import type { Events } from '../sse.js';
import { objectOf, objectsOf, textOf } from '../wire.js';

export const partsOf = (event: JsonObject): JsonObject[] => objectsOf(objectOf(event.content).parts);

/** Whether an event is a message from the person, and not a decision or a result. */
export const isQuestion = (event: JsonObject): boolean =>
  event.author === 'user' && partsOf(event).some(({ text, inlineData, fileData }) => text || inlineData || fileData);

/** A Markdown block of code, whose fence nothing in the code can close. */
function fenced(code: string, language = ''): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return code ? `\n\n${fence}${/^[a-z]+$/i.test(language) ? language.toLowerCase() : ''}\n${code}\n${fence}\n\n` : '';
}

/** A part's text. Code that the model ran, and its output, are blocks of code. */
function textIn({ text, executableCode, codeExecutionResult }: JsonObject): string {
  const { code, output, language } = objectOf(executableCode ?? codeExecutionResult);
  return textOf(text) ?? fenced(textOf(code ?? output)?.trimEnd() ?? '', textOf(language));
}

/** The prose of an event, or its reasoning. */
export function proseOf(event: JsonObject, thought = false): string {
  const parts = partsOf(event).filter((part) => Boolean(part.thought) === thought);
  return parts.map(textIn).join('');
}

/** Reads an event's text or reasoning. `streaming` holds the kinds of which pieces have come, but not yet the whole. */
export function* readProse(event: JsonObject, type: 'text' | 'reasoning', streaming: Set<string>): Events {
  const text = proseOf(event, type === 'reasoning');
  // Agents that run in parallel interleave their events, and event ids differ between the dialects.
  const id = `${type}:${textOf(event.author)}`;
  if (event.partial) {
    if (!text) return;
    streaming.add(id);
    yield { type, id, delta: text };
  } else if (text) {
    if (!streaming.delete(id)) yield { type, id, delta: text };
    yield { type: 'text-end', id, text };
  } else if (partsOf(event).length > 0 && !proseOf(event, type === 'text') && streaming.delete(id)) {
    yield { type: 'text-end', id };
  }
}
