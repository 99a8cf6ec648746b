import { isExactNumber, isObject, type Json, type Path } from './json.js';
import { MAX_DEPTH } from '../request/limits.js';
import { UserFacingError } from '../user-facing-error.js';
import { localized } from '../strings.js';

/** Writes a path as a programmer would: `request.tools[0].name`. */
export function fieldName(root: string, path: readonly PropertyKey[]): string {
  return root + path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)).join('');
}

/**
 * Copies a host's value as JSON, so that changing the original later cannot change what the person approved.
 * Throws where the value holds something that could not be sent as shown.
 * `entryDepth` is that of a catalog's entries or a request's calls, whose searches for choices are left out.
 */
export function toJson(source: unknown, field: string, spareLevels = 0, entryDepth = -1): Json {
  const copy = (value: unknown, path: Path): Json => {
    if (value === null || isExactNumber(value) || Number.isFinite(value)) return value as Json;
    if (['string', 'boolean', 'bigint'].includes(typeof value)) return value as Json;
    if (path.length >= MAX_DEPTH + spareLevels)
      throw new UserFacingError(localized('tooDeep', { field, limit: MAX_DEPTH }));
    if (Array.isArray(value)) return Array.from(value, (item: unknown, index) => copy(item ?? null, [...path, index]));

    const { toJSON } = Object(value) as { toJSON?: unknown };
    if (typeof toJSON === 'function') return copy(toJSON.call(value), [...path, 'toJSON()']);
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (kind !== 'Object') {
      const found = kind === 'Number' ? String(Number(value)) : `a ${kind}`;
      throw new UserFacingError(localized('notJsonValue', { field: fieldName(field, path), found }));
    }
    const holdsSearches = path.length === entryDepth + 1 && path.at(-1) === 'choices';
    return Object.fromEntries(
      Object.entries(value as object)
        .filter(([, item]) => item !== undefined && !(holdsSearches && typeof item === 'function'))
        .map(([key, item]) => [key, copy(item, [...path, key])]),
    );
  };
  return copy(source, []);
}

/**
 * A deep copy of a value that is already JSON. `structuredClone` would strip exact numbers of their class.
 * `forHost` makes them plain numbers, since a host knows no such class.
 */
export function copyJson<T>(value: T, forHost = false): T {
  if (Array.isArray(value)) return value.map((item: unknown) => copyJson(item, forHost)) as T;
  if (!isObject(value)) return forHost && isExactNumber(value) ? (Number(value) as T) : value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyJson(item, forHost)])) as T;
}
