import { isObject, stringify, type Json, type JsonObject, type Path } from '../model/json/json.js';
import { parseJson } from '../model/json/parse-json.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { localized } from './strings.js';

/** An object that is being built for the wire, where a key that is `undefined` is left out. */
export type Fields = Record<string, Json | undefined>;

// Servers add, omit and null fields freely, and saved state may be another version's. These read both without throwing.

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const listOf = (value: unknown): Json[] => (Array.isArray(value) ? (value as Json[]) : []);

export const objectsOf = (value: unknown): JsonObject[] => listOf(value).filter(isObject);

/** A list or an object with each of its items changed. Any other value stays as it is. */
export function mapItems(value: Json, change: (item: Json, key: string) => Json): Json {
  if (Array.isArray(value)) return value.map((item, index) => change(item, String(index)));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, change(item, key)]));
}

/** A value with the replacement at each of these paths that it has. */
export function replacedAt(value: Json, paths: Path[], replacement: Json): Json {
  if (paths.length === 0) return value;
  if (paths.some((path) => path.length === 0)) return replacement;
  return mapItems(value, (item, step) => {
    const below = paths.filter(([first]) => first === step).map((path) => path.slice(1));
    return replacedAt(item, below, replacement);
  });
}

/** A request or a card as the server gave it. It is checked where it is shown, so that a bad one can still be declined. */
export const checkedLater = <Expected>(value: unknown): Expected => value as Expected;

/** Copies the fields that have a value. */
export function assign<Target extends object>(target: Target, fields: Fields): Target {
  for (const name in fields) if (fields[name] !== undefined) (target as Fields)[name] = fields[name];
  return target;
}

/** A field without which an event has no meaning. */
export function requiredText(source: JsonObject, field: string, event = source.type): string {
  const text = textOf(source[field]);
  if (text === undefined) throw new UserFacingError(localized('streamBadField', { event: asText(event), field }));
  return text;
}

/** Text as it is, and anything else as JSON. */
export const asText = (value: unknown): string => textOf(value) ?? stringify(value);

/** The value that a text holds as JSON, or else the text. */
export function jsonOrText(text: string): Json {
  try {
    return parseJson(text);
  } catch {
    return text;
  }
}
