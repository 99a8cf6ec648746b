import { stringify, type Json, type JsonObject, type Path } from '../model/json/json.js';
import type { LocalizedText } from '../model/localized-text.js';
import { MAX_STEPS, withOwnBudget } from './budget.js';
import { Checker } from './checker.js';
import { distinct, unchecked, type Failure } from './failure.js';
import { link } from './references.js';
import { warningTest } from './warnings.js';

/** A failed check, as a sentence to stand at the field that `path` leads to. */
export interface Issue extends LocalizedText {
  path: Path;
  /** The server may well accept the value, so this must not stand in the way of Confirm. */
  warning?: true;
}

/** A large value takes many steps under the plainest schema, so it is given more, up to a limit. */
export function failuresOf(schema: JsonObject, value: Json, checker = new Checker()): Failure[] {
  try {
    const steps = Math.min(MAX_STEPS + 30 * stringify(value).length, 8 * MAX_STEPS);
    const failures = withOwnBudget(() => checker.check(link(schema), value), steps);
    return withOwnBudget(() => distinct(failures), Infinity);
  } catch (error) {
    return [unchecked(error)];
  }
}

/**
 * Checks a value against a JSON Schema, and changes neither. `original` is what the backend proposed.
 * It never throws, and takes a bounded number of steps: what cannot be checked gets a warning at its place.
 */
export function validate(schema: JsonObject, value: Json, original?: Json): Issue[] {
  const isWarning = warningTest(original, () => (original === undefined ? [] : failuresOf(schema, original)));
  return failuresOf(schema, value).map((failure) => ({
    ...failure.note,
    path: failure.path,
    ...(isWarning(failure) && { warning: true }),
  }));
}
