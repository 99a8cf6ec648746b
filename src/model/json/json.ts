const EXACT = Symbol.for('tool-confirmation.exact-number');

/** A decimal with more digits than a `number` holds, kept as it was written. */
export class ExactNumber {
  constructor(readonly text: string) {}

  /** A brand rather than `instanceof`, because a page can hold two copies of this class. */
  get [EXACT](): true {
    return true;
  }

  toString(): string {
    return this.text;
  }

  valueOf(): number {
    return Number(this.text);
  }
}

/** JSON that loses no digit: long integers are `bigint` and long decimals are {@link ExactNumber}. */
export type Json = null | boolean | number | bigint | string | ExactNumber | Json[] | JsonObject;

/** A JSON object. */
export interface JsonObject {
  [key: string]: Json;
}

/** The keys and indexes that lead to a value. */
export type Path = readonly (string | number)[];

export function isExactNumber(value: unknown): value is ExactNumber {
  return typeof value === 'object' && value !== null && EXACT in value;
}

export function isNumeric(value: unknown): value is number | bigint | ExactNumber {
  return typeof value === 'number' || typeof value === 'bigint' || isExactNumber(value);
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isExactNumber(value);
}

/** Reads an own property, so that keys such as `constructor` are only data. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The value at a path, or `undefined` where there is none. */
export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>((value, step) => {
    if (Array.isArray(value)) return value[Number(step)];
    return isObject(value) ? own(value, String(step)) : undefined;
  }, root);
}

/** Deep equality in which the order of keys does not count. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isNumeric(a) && isNumeric(b)) return String(a) === String(b);
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => equal(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => equal(own(a, key), own(b, key)));
}

/** Whether `JSON.stringify` writes a value just as {@link stringify} does. */
function isOrdinary(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return !['bigint', 'function', 'symbol'].includes(typeof value);
  if (typeof (value as { toJSON?: unknown }).toJSON === 'function') return true;
  return !isExactNumber(value) && (Array.isArray(value) ? value : Object.values(value)).every(isOrdinary);
}

/** Like `JSON.stringify`, but writes every digit of long numbers. */
export function stringify(value: unknown, indent = ''): string {
  const write = (item: unknown, margin: string, depth: number): string => {
    if (typeof item === 'bigint' || isExactNumber(item)) return String(item);
    // The built-in is much faster. It is tried only near the top, or a deep value would be searched at each level.
    if (!indent && depth < 4 && isOrdinary(item)) return JSON.stringify(item) ?? 'null';
    if (typeof item !== 'object' || item === null || 'toJSON' in item) {
      const plain = item as { toJSON?: unknown } | null | undefined;
      // An argument may be named toJSON; only a function is the hook.
      if (plain?.toJSON === undefined || typeof plain.toJSON === 'function') return JSON.stringify(item) ?? 'null';
    }
    const inner = indent && margin + indent;
    const [open, close, parts] = Array.isArray(item)
      ? ['[', ']', item.map((element) => write(element, inner, depth + 1))]
      : [
          '{',
          '}',
          Object.entries(item as object)
            .filter(([, element]) => element !== undefined)
            .map(([key, element]) => `${JSON.stringify(key)}:${indent && ' '}${write(element, inner, depth + 1)}`),
        ];
    return parts.length ? open + inner + parts.join(`,${inner}`) + margin + close : open + close;
  };
  return write(value, indent && '\n', 0);
}
