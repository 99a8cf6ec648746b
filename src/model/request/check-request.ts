import { check, jsonObject } from '../check.js';
import { fingerprint } from '../id.js';
import { isNumeric, isObject, own, stringify } from '../json/json.js';
import { isOversized, MAX_CALLS } from './limits.js';
import { textOfError, UserFacingError } from '../user-facing-error.js';
import type { Call, CheckedRequest } from './request.js';
import { requestSchema } from './request-schema.js';
import { toJson } from '../json/to-json.js';
import { localized } from '../strings.js';

// Without a zone, a time means a different moment for each visitor.
const ZONED_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/;

/** The request, its list and the call do not count against the limit on nesting. */
const LEVELS_ABOVE_ARGUMENTS = 3;

function readTime(text: string): number {
  const written = text.trim().toUpperCase();
  const time = ZONED_TIME.test(written)
    ? Date.parse(written.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2'))
    : NaN;
  if (Number.isNaN(time)) throw new UserFacingError(localized('badTime', { field: 'request.expiresAt' }));
  return time;
}

/** The key of each name in a request: the name, with `#2`, `#3` where it repeats. */
export function keysOf(names: readonly string[]): string[] {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return names.map((name) => {
    let key = name;
    let count = counts.get(name) ?? 1;
    while (taken.has(key)) key = `${name}#${++count}`;
    counts.set(name, count);
    taken.add(key);
    return key;
  });
}

/** Throws where ids repeat, or dependencies are unknown or circular. */
export function checkRelations(calls: Call[]): void {
  const ids = new Set<string>();
  for (const { id } of calls) {
    if (id !== undefined && ids.has(id)) throw new UserFacingError(localized('sameCallId', { id }));
    if (id !== undefined) ids.add(id);
  }

  const byKey = new Map(calls.map((call) => [call.key, call]));
  const sound = new Set<string>();
  const trail: string[] = [];
  const visit = ({ key, dependsOn = [] }: Call): void => {
    if (sound.has(key)) return;
    if (trail.includes(key)) {
      throw new UserFacingError(
        localized('dependencyCycle', { path: [...trail.slice(trail.indexOf(key)), key].join(' → ') }),
      );
    }
    trail.push(key);
    for (const other of dependsOn) {
      const needed = byKey.get(other);
      if (!needed) throw new UserFacingError(localized('unknownDependency', { key, other }));
      visit(needed);
    }
    sound.add(trail.pop()!);
  };
  calls.forEach(visit);
}

function read(source: unknown): CheckedRequest {
  const listed = isObject(source) && Array.isArray(source.tools) ? source.tools.length : 0;
  if (listed > MAX_CALLS) throw new UserFacingError(localized('tooManyCalls', { count: listed, limit: MAX_CALLS }));
  const json = toJson(source, 'request', LEVELS_ABOVE_ARGUMENTS, LEVELS_ABOVE_ARGUMENTS - 1);
  const text = stringify(json);
  if (isOversized(text)) throw new UserFacingError(localized('tooLarge', { field: 'request' }));

  const { id, tools, configs, expiresAt, ...rest } = check(requestSchema, json, 'request');
  const keys = keysOf(tools.map(({ name }) => name));
  const calls = tools.map((tool, index) => {
    const key = keys[index]!;
    const shorthand = own(configs, key) ?? undefined;
    const config =
      tool.config ?? (shorthand === undefined ? undefined : check(jsonObject, shorthand, `request.configs.${key}`));
    return { ...tool, key, ...(config && { config }) };
  });
  checkRelations(calls);
  return {
    ...rest,
    id: id ?? `request-${fingerprint(text)}`,
    calls,
    ...(isObject(json) && json.notes ? { notes: json.notes } : {}),
    ...(expiresAt && { expiresAt: readTime(expiresAt) }),
  };
}

/** A request that shows why it could not be read, and can only be declined. */
export function unreadableRequest(error: unknown, id?: string): CheckedRequest {
  const problem = textOfError(error);
  return { id: id ?? `request-${fingerprint(problem.message)}`, calls: [], problem };
}

/** The id that a request or a call gives itself, whatever else is wrong with it. */
export function idOf(source: unknown): string | undefined {
  const id = isObject(source) ? source.id : undefined;
  return typeof id === 'string' || isNumeric(id) ? String(id) : undefined;
}

/** Checks and copies a request. It never throws, because a bad request must still be shown and declined. */
export function checkRequest(source: unknown): CheckedRequest {
  try {
    return read(source);
  } catch (error) {
    const { tools } = Object(source) as { tools?: unknown };
    const callIds = Array.isArray(tools) ? tools.flatMap((tool) => idOf(tool) ?? []) : [];
    return { ...unreadableRequest(error, idOf(source)), callIds };
  }
}
