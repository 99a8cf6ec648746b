import type { Json } from '../model/json/json.js';
import { formats } from '../validation/formats.js';

const DATE_TIME = /^(.{10})([T ])((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d(?:\.0+)?)?(Z|[+-](?:[01]\d|2[0-3]):?[0-5]\d)?$/;

/** The control takes "31" for the year 31, which nobody means. */
export const hasFullYear = (text: string): boolean => /^[1-9]\d{3}-/.test(text);

/** Whether the browser's date control can hold this text without losing any of it. */
export function fitsDateControl(format: Json | undefined, text: string): boolean {
  if (format !== 'date' && format !== 'date-time') return false;
  if (!text) return true;
  const day = format === 'date' ? text : DATE_TIME.exec(text)?.[1];
  return !!day && hasFullYear(day) && formats.date!(day);
}

/** The part of a date and time that the control holds, and the zone. */
export function splitDateTime(text: string): { local: string; zone?: string } {
  const [, day, , minutes, seconds = '', zone] = DATE_TIME.exec(text) ?? [];
  return { local: day ? `${day}T${minutes}${seconds.slice(0, 3)}` : text, zone };
}

function ownZone(local: string): string {
  const ahead = -Math.round(new Date(local).getTimezoneOffset());
  return ahead ? (ahead < 0 ? '-' : '+') + new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16) : 'Z';
}

/**
 * Writes what a `datetime-local` control gives in the style of the value that it replaces: with its separator, its
 * precision, and its zone or lack of one. With no such value, the zone is the person's own.
 */
export function joinDateTime(local: string, replaced = ''): string {
  const [day, minutes, seconds] = [local.slice(0, 10), local.slice(11, 16), local.slice(16, 19) || ':00'];
  const [, , separator, , oldSeconds, zone = ''] = DATE_TIME.exec(replaced) ?? [];
  if (!separator) return `${day}T${minutes}${seconds}${ownZone(local)}`;
  const precise = oldSeconds ? seconds + oldSeconds.slice(3) : seconds.replace(':00', '');
  return day + separator + minutes + precise + zone;
}
