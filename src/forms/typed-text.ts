import type { Json } from '../model/json.js';
import { parseJson } from '../model/parse-json.js';
import { noteOf } from '../model/problem.js';
import { toJson } from '../model/to-json.js';
import { validate } from '../validation/index.js';
import type { Reading } from './reading.js';

const DATE_TIME = /^(.{10}T\d\d:\d\d:[0-5]\d)((?:\.0+)?(Z|[+-].{5}))$/;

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
    return { problem: noteOf(error) };
  }
}

/** Whether the browser's date control can hold this text without losing any of it. */
export function fitsDateControl(format: Json | undefined, text: string): boolean {
  if (format !== 'date' && format !== 'date-time') return false;
  if (!text) return true;
  return text >= '0001' && (format === 'date' || DATE_TIME.test(text)) && !validate({ format }, text).length;
}

/** The part of a date and time that the control holds, what follows that part, and the zone alone. */
export function splitDateTime(text: string): { local: string; suffix?: string; zone?: string } {
  const [, local = text, suffix, zone] = DATE_TIME.exec(text) ?? [];
  return { local, suffix, zone };
}

/** Completes what a `datetime-local` control gives. With no suffix to keep, the zone is the person's own. */
export function joinDateTime(local: string, suffix?: string): string {
  const ahead = -Math.round(new Date(local).getTimezoneOffset());
  const offset = (ahead < 0 ? '-' : '+') + new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16);
  return `${local}:00`.slice(0, 19) + (suffix ?? (ahead ? offset : 'Z'));
}
