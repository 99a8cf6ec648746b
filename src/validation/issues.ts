import { stringify, type Json, type JsonObject, type Path } from '../model/json/json.js';
import type { LocalizedText } from '../model/localized-text.js';
import { MAX_STEPS, withOwnBudget } from './budget.js';
import { Checker, type Passed } from './checker.js';
import { distinct, unchecked, type Failure } from './failure.js';
import { link } from './references.js';
import { NO_PATTERNS, type Patterns } from './text-rules.js';
import { warningTest } from './warnings.js';

/** A failed check, as a sentence to stand at the field that `path` leads to. */
export interface Issue extends LocalizedText {
  path: Path;
  /** The server may well accept the value, so this must not stand in the way of Confirm. */
  warning?: true;
}

/** A large value takes many steps under the plainest schema, so it is given more, up to a limit. */
export function failuresOf(schema: JsonObject, value: Json, checker: Checker): Failure[] {
  try {
    const steps = Math.min(MAX_STEPS + 30 * stringify(value).length, 8 * MAX_STEPS);
    const failures = withOwnBudget(() => checker.check(link(schema), value), steps);
    return withOwnBudget(() => distinct(failures), Infinity);
  } catch (error) {
    return [unchecked(error)];
  }
}

export function issuesOf(
  schema: JsonObject,
  value: Json,
  original: Json | undefined,
  patterns: Patterns,
  passed?: Passed,
): Issue[] {
  const check = (checked: Json): Failure[] => failuresOf(schema, checked, new Checker(patterns, { passed }));
  const isWarning = warningTest(original, () => (original === undefined ? [] : check(original)));
  return check(value).map((failure) => ({
    ...failure.note,
    path: failure.path,
    ...(isWarning(failure) && { warning: true }),
  }));
}

const passedInEdits: Passed = new WeakMap();
const checkedEdits = new WeakMap<
  JsonObject,
  { schema: JsonObject; original: JsonObject; patterns: Patterns; issues: Issue[] }
>();

/**
 * The issues of a card's arguments, which never change in place. An edit shares all else with the version before it, so
 * what has passed is not checked again.
 */
export function validateEdit(
  schema: JsonObject,
  value: JsonObject,
  original: JsonObject,
  patterns = NO_PATTERNS,
): Issue[] {
  const known = checkedEdits.get(value);
  if (known?.schema === schema && known.original === original && known.patterns === patterns) return known.issues;
  const issues = issuesOf(schema, value, original, patterns, passedInEdits);
  checkedEdits.set(value, { schema, original, patterns, issues });
  return issues;
}
