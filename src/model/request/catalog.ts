import { checkPlace, checkRules } from './catalog-mistakes.js';
import { check, jsonObject } from '../check.js';
import { checkRelations, unreadableRequest } from './check-request.js';
import { own, type Json } from '../json/json.js';
import type { Call, CheckedRequest, Risk } from './request.js';
import { presentationSchema } from './request-schema.js';
import { toJson } from '../json/to-json.js';

type Presentation = Omit<Call, 'key' | 'name' | 'id' | 'config' | 'payload'>;

/** A host's catalog after checking. */
export type CheckedCatalog = Record<string, Presentation>;

const RISKS: (Risk | undefined)[] = [undefined, 'low', 'medium', 'high'];

/** Stands for every tool, which no name can. */
const ANY_TOOL = '';

/** What applies while a catalog cannot be read, since it may have been meant to block any tool. */
export const BLOCK_ALL: CheckedCatalog = { [ANY_TOOL]: { blocked: true } };

/**
 * Checks a host's catalog. Fields that would change a call itself are dropped, and a bad entry blocks its tool.
 * Throws where it cannot be told which tool a rule is for.
 */
export function checkCatalog(source: unknown, field: string, onProblem: (error: unknown) => void): CheckedCatalog {
  const read = ([name, entry]: [string, Json]): [string, Presentation] => {
    const place = `${field}.${name}`;
    checkPlace(name, entry, place);
    try {
      checkRules(entry, place);
      return [name, check(presentationSchema, entry, place)];
    } catch (error) {
      onProblem(error);
      return [name, { blocked: true }];
    }
  };
  // An editor finds its JSON Schema through `$schema`.
  const { $schema, ...tools } = check(jsonObject, toJson(source, field, 0, 1), field);
  return Object.fromEntries(Object.entries(tools).map(read));
}

function narrower(a: Call['editable'] = true, b: Call['editable'] = true): Call['editable'] {
  if (!a || !b) return false;
  if (a === true || b === true) return a === true ? b : a;
  return a.filter((name) => b.includes(name));
}

function withPresentation(call: Call, host: Presentation | undefined, keys: Set<string>): Call {
  if (!host) return call;
  return {
    ...call,
    ...host,
    ...(host.formats && { formats: { ...call.formats, ...host.formats } }),
    ...(host.choices && { choices: { ...call.choices, ...host.choices } }),
    // The host's schema is about the arguments. One that comes with a payload is about that, and marks its secrets.
    ...(call.payload && call.schema && { schema: call.schema }),
    // A catalog describes every request, so it may name tools that this one does not hold.
    dependsOn: [...new Set([...(call.dependsOn ?? []), ...(host.dependsOn ?? []).filter((key) => keys.has(key))])],
    risk: RISKS[Math.max(RISKS.indexOf(call.risk), RISKS.indexOf(host.risk))],
    blocked: call.blocked || host.blocked,
    editable: narrower(call.editable, host.editable),
  };
}

/** Lays the host's catalog over a request. Neither side can loosen what the other restricts. */
export function withCatalog(request: CheckedRequest, catalog: CheckedCatalog | undefined): CheckedRequest {
  const keys = new Set(request.calls.map(({ key }) => key));
  const calls = request.calls.map((call) =>
    withPresentation(call, own(catalog, call.name) ?? catalog?.[ANY_TOOL], keys),
  );
  try {
    checkRelations(calls);
    return { ...request, calls };
  } catch (error) {
    return unreadableRequest(error, request.id);
  }
}
