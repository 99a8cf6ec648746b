import {
  equal,
  isNumeric,
  isObject,
  own,
  stringify,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from '../json/json.js';

/** Where two values differ. A list that grew or shrank counts as one value, since its items no longer pair up. */
export function changedPaths(before: Json | undefined, after: Json | undefined): Path[] {
  if (equal(before, after)) return [];
  const steps: Path | undefined =
    isObject(before) && isObject(after)
      ? Object.keys({ ...before, ...after })
      : Array.isArray(before) && Array.isArray(after) && before.length === after.length
        ? [...before.keys()]
        : undefined;
  const within = (step: string | number): Path[] =>
    changedPaths(valueAt(before, [step]), valueAt(after, [step])).map((path) => [step, ...path]);
  return steps?.flatMap(within) ?? [[]];
}

/** Whether text holds a value. A number counts in any grouping, and with trailing zeros. */
export function mentions(text: string, value: Json | undefined): boolean {
  if (isNumeric(value) || (typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value))) {
    const digits = (written: string): string => written.replace(/\D/g, '').replace(/^0+|0{1,30}$/g, '');
    return (text.match(/\d+(?:[.,'\u00a0\u202f]\d+)*/g) ?? []).some((found) => digits(found) === digits(String(value)));
  }
  if (typeof value !== 'string' || !value.trim()) return false;
  const [all, part] = [text.toLowerCase(), value.toLowerCase()];
  // A few letters would be found inside other words.
  return /^[a-z]{1,3}$/.test(part) ? all.split(/[^a-z]/).includes(part) : all.includes(part);
}

function leavesOf(value: Json | undefined): (Json | undefined)[] {
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(leavesOf) : [value];
}

/** Whether text spells out a value that an edit has replaced or removed. */
export function mentionsOldValue(text: string, before: Json, after: Json): boolean {
  return changedPaths(before, after).some((path) => {
    const kept = new Set(leavesOf(valueAt(after, path)).map((leaf) => stringify(leaf)));
    return leavesOf(valueAt(before, path)).some((old) => !kept.has(stringify(old)) && mentions(text, old));
  });
}

/** The names that a card binds, and all the text on it that stays the same. */
export interface Bindings {
  names: Set<string>;
  fixedText: string;
}

/** Whether an edit may have made a card untrue: it does not bind a changed value, or it also spells out the old one. */
export function missesEdit({ names, fixedText }: Bindings, proposed: JsonObject, current: JsonObject): boolean {
  const misses = (before: Json | undefined, after: Json | undefined, name: string, isBound: boolean): boolean => {
    if (equal(before, after)) return false;
    if (!(isObject(before) && isObject(after)) && !(Array.isArray(before) && Array.isArray(after))) {
      return !isBound || mentions(fixedText, before);
    }
    return Object.keys({ ...before, ...after }).some((key) => {
      const inner = name ? `${name}.${key}` : key;
      return misses(own(before as JsonObject, key), own(after as JsonObject, key), inner, isBound || names.has(inner));
    });
  };
  return misses(proposed, current, '', false);
}
