import { parseJson } from '../model/json/parse-json.js';
import { textOfError } from '../model/user-facing-error.js';
import { toJson } from '../model/json/to-json.js';
import type { Reading } from './reading.js';

/** Text as a `<textarea>` holds it. */
export const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Applies what changed in a `<textarea>` to the text that it stands for, whose line endings it has lost. */
export function keepLineEndings(before: string, typed: string): string {
  if (!before.includes('\r')) return typed;
  const units = before.match(/\r\n|[^]/g)!;
  const shown = withLineFeeds(before);
  const most = Math.min(shown.length, typed.length);
  let head = 0;
  let tail = 0;
  while (head < most && shown[head] === typed[head]) head++;
  while (head + tail < most && shown.at(-tail - 1) === typed.at(-tail - 1)) tail++;
  const inserted = typed.slice(head, typed.length - tail).replaceAll('\n', before.includes('\r\n') ? '\r\n' : '\n');
  const result = units.slice(0, head).join('') + inserted + units.slice(units.length - tail).join('');
  // A lone CR that comes to stand before an LF would join with it.
  return withLineFeeds(result) === typed ? result : typed;
}

/** Reads JSON as people paste it. */
export function readJson(text: string, field: string): Reading {
  try {
    return { value: toJson(parseJson(text, { field, lenient: true }), field) };
  } catch (error) {
    return { problem: textOfError(error) };
  }
}
