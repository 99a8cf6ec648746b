// A catalog may hold keys of the host's own. Those that look like a rule gone astray must not be passed over,
// since the tool that was meant to be restricted would run.
import { localized } from './catalog.strings.js';
import { isObject, type Json } from '../json/json.js';
import { UserFacingError } from '../user-facing-error.js';
import { PRESENTATION_KEYS } from './request-schema.js';
import { meantWord } from '../spelling.js';

/** The fields that restrict what the person can confirm. */
const LIMITS = ['blocked', 'editable', 'risk'];
/** Those, and the fields that decide what is ticked and what is checked. */
const RULES = [...LIMITS, 'required', 'selected', 'dependsOn', 'schema'];
const KNOWN = [...PRESENTATION_KEYS, 'name', 'id', 'config', 'payload', '$schema'];
const WRAPPER = /^(tools?|catalog(ue)?|rules)$/i;

const unknownKeys = (entry: object): string[] => Object.keys(entry).filter((key) => !KNOWN.includes(key));

/** Whether any object within a value has one of these keys. */
const holds = (value: Json | undefined, keys: string[]): boolean =>
  (isObject(value) || Array.isArray(value)) &&
  Object.entries(value).some(([key, inner]) => keys.includes(key) || holds(inner, keys));

/** Throws where what stands under a name is not that tool's entry, so that it could be about any tool. */
export function checkPlace(name: string, entry: Json, field: string): void {
  const isRuleName = RULES.includes(name);
  const isSuspect = isRuleName || WRAPPER.test(name);
  const fail = (place: string): never => {
    throw new UserFacingError(localized(isRuleName ? 'catalogLooseRule' : 'catalogWrapped', { field: place }));
  };
  if (!isObject(entry)) {
    if (Array.isArray(entry) || isSuspect) fail(field);
    return;
  }
  const unknown = unknownKeys(entry);
  const saysNothing = unknown.length === Object.keys(entry).length;
  for (const key of unknown) {
    if (saysNothing ? isSuspect || holds(entry[key], PRESENTATION_KEYS) : holds(entry[key], LIMITS)) {
      fail(isRuleName ? field : `${field}.${key}`);
    }
  }
}

/** Throws where an entry has a rule under a wrong name, or inside its card or schema. */
export function checkRules(entry: Json, field: string): void {
  if (!isObject(entry)) return;
  for (const key of unknownKeys(entry)) {
    const word = /^(disabled|den(y|ied)|forbidden)$/i.test(key)
      ? 'blocked'
      : /^read_?only$/i.test(key)
        ? 'editable'
        : meantWord(key, RULES);
    if (word && entry[key] !== null)
      throw new UserFacingError(localized('catalogMisspelt', { field: `${field}.${key}`, word }));
  }
  for (const part of ['ui', 'schema']) {
    const inner = entry[part];
    const rule = isObject(inner) && LIMITS.find((key) => key in inner);
    if (rule) throw new UserFacingError(localized('catalogLooseRule', { field: `${field}.${part}.${rule}` }));
  }
}
