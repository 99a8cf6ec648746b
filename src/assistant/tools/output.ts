import type { Json } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import { MAX_DEPTH } from '../../model/request/limits.js';

/** A tool's result as JSON. */
export interface Output {
  json?: Json;
  /** Some of it could not be written, and is only named. */
  partial?: boolean;
}

const isInstance = (value: object): boolean =>
  !Array.isArray(value) && ![Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);

const kindOf = (value: unknown): string =>
  typeof value === 'number' ? String(value) : Object.prototype.toString.call(value).slice(8, -1);

function asPlain(value: Map<unknown, unknown> | Set<unknown>): object {
  const hasNames = value instanceof Map && [...value.keys()].every((key) => typeof key === 'string');
  return hasNames ? (Object.fromEntries(value) as object) : [...value];
}

/**
 * Keeps whatever JSON can hold of a result, and names the rest where it stood. The work is done by now, so one odd
 * value must not cost the whole result. `tell` gives the words for an `Error` in it, if they may be told.
 */
export function outputOf(
  result: unknown,
  name: string,
  { onError, tell }: { onError(error: unknown): void; tell(error: Error): string | undefined },
): Output {
  if (result === undefined) return {};
  let partial = false;
  const opened = new Set<unknown>();
  const unreadable = (what: string): string => {
    partial = true;
    return `[unreadable: ${what}]`;
  };

  const open = (value: unknown, depth: number, inInstance: boolean): Json => {
    if (value instanceof Error) return tell(value) || unreadable('Error');
    if (typeof value !== 'object' || value === null) return unreadable(kindOf(value));
    if (depth >= MAX_DEPTH) return unreadable('nested too deeply');
    if (opened.has(value)) return unreadable('a repeated reference');
    opened.add(value);
    if (value instanceof Map || value instanceof Set) return write(() => asPlain(value), depth, inInstance);
    if (Array.isArray(value)) {
      return Array.from(value, (item: unknown) => write(() => item, depth + 1, inInstance) ?? null);
    }
    // What a library's object holds of its own kind is its machinery, such as a connection.
    if (kindOf(value) !== 'Object' || (inInstance && isInstance(value))) return unreadable(kindOf(value));
    const { toJSON } = value as { toJSON?: unknown };
    if (typeof toJSON === 'function') return write(() => toJSON.call(value), depth + 1, inInstance);
    const fields = value as Record<string, unknown>;
    const entries = Object.keys(fields).map((key): [string, Json | undefined] => [
      key,
      write(() => fields[key], depth + 1, inInstance || isInstance(value)),
    ]);
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined)) as Json;
  };

  // It takes a reader, since a getter can throw.
  const write = (read: () => unknown, depth: number, inInstance: boolean): Json => {
    try {
      const value = read();
      try {
        return (value === undefined ? undefined : toJson(value, '', -depth)) as Json;
      } catch {
        return open(value, depth, inInstance);
      }
    } catch {
      return unreadable('reading it failed');
    }
  };

  try {
    return { json: toJson(result, `The result of ${name}`) };
  } catch (error) {
    const json = write(() => result, 0, false);
    if (partial) onError(error);
    return { json, partial };
  }
}
