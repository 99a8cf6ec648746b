import { stringify, type Path } from '../model/json/json.js';
import type { LocalizedText } from '../model/localized-text.js';
import { OverBudget, spend } from './budget.js';
import { localized } from './strings.js';

/** A failed check. The path leads from the checked value. */
export interface Failure {
  path: Path;
  note: LocalizedText;
  /** The value is of another type than the schema's, or is not among those that it lists. */
  mismatch?: 'type' | 'option';
  /**
   * Why the server may accept the value all the same. `unsure`: the check could not be made, or not as the server
   * makes it. `wording`: servers differ on formats and patterns. `style`: the same, and a lenient reading passes.
   */
  doubt?: 'unsure' | 'wording' | 'style';
  /** The text that a format or pattern refused. A refused key has none. */
  text?: string;
}

export const here = (reason: LocalizedText): Failure => ({ path: [], note: reason });

/** Stands for a check that could not be made, for the reason that was thrown. */
export function unchecked(error?: unknown): Failure {
  return { ...here(localized(error instanceof OverBudget ? 'checkUnfinished' : 'schemaUnusable')), doubt: 'unsure' };
}

/** Whether nothing is known to be wrong. */
export const mayHold = (failures: Failure[]): boolean => failures.every(({ doubt }) => doubt === 'unsure');

/** Several parts of a schema can ask for the same thing. */
export function distinct(failures: Failure[]): Failure[] {
  if (failures.length < 2) return failures;
  const byText = new Map<string, Failure>();
  for (const failure of failures) {
    const text = stringify(failure.path) + failure.note.message;
    spend(20 + text.length / 10);
    if (!byText.has(text) || !failure.doubt) byText.set(text, failure);
  }
  return [...byText.values()];
}

const DOUBT_WEIGHTS = { unsure: 1e-9, style: 1e-6, wording: 1e-3 };

/** How far a value is from a schema. A wrong type is furthest, and then a wrong tag such as `"op": "remove"`. */
export function distance(failures: Failure[]): number {
  const weigh = ({ path, mismatch, doubt }: Failure): number => {
    if (doubt) return DOUBT_WEIGHTS[doubt];
    if (mismatch && !path.length) return mismatch === 'type' ? 1e12 : 1e9;
    return mismatch === 'option' && path.length === 1 ? 1e6 : 1;
  };
  return failures.reduce((sum, failure) => sum + weigh(failure), 0);
}
