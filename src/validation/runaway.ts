import { isObject, type Json, type JsonObject, type Path } from '../model/json/json.js';
import type { LocalizedText } from '../model/localized-text.js';
import { OverBudget, withOwnBudget } from './budget.js';
import { Checker } from './checker.js';
import { failuresOf, type Issue } from './issues.js';
import { Automaton } from './patterns/automaton.js';
import * as patterns from './patterns/check.js';
import { LOST_FLAGS, readPattern } from './patterns/index.js';
import { worstCase } from './patterns/syntax.js';
import { localized } from './strings.js';

/** A backtracking engine makes this many moves in a fraction of a second. */
const HARMLESS_MOVES = 1e8;
/** Each meeting of two paths can at most double its work. */
const HARMLESS_MEETINGS = 20;

/** The reason to give, where a backtracking engine would try one path after another for too long. */
function refusalOf(pattern: string, text: string): LocalizedText | undefined {
  let reason = localized('checkPattern', { pattern });
  let meetings = 0;
  try {
    const { term, flags } = readPattern(pattern);
    if (worstCase(term, text.length) < HARMLESS_MOVES) return undefined;
    // The tool's own expression may have flags, and may see the text trimmed.
    for (const automaton of [new Automaton(text, flags), new Automaton(text.trim(), LOST_FLAGS)]) {
      try {
        if (automaton.search(term)) return undefined;
      } finally {
        meetings = Math.max(meetings, automaton.meetings);
      }
    }
  } catch (error) {
    if (!(error instanceof OverBudget)) return undefined;
    reason = localized('checkUnfinished');
  }
  return meetings > HARMLESS_MEETINGS ? reason : undefined;
}

function pathTo(text: string, value: Json): Path | undefined {
  if (!isObject(value) && !Array.isArray(value)) return value === text ? [] : undefined;
  for (const [step, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const rest = step === text ? [] : pathTo(text, inner);
    if (rest) return [step, ...rest];
  }
  return undefined;
}

/**
 * Finds a text that must be refused before a schema library sees it: its search by `RegExp` would fail too,
 * but only after holding up the whole process.
 */
export function findRunaway(schema: JsonObject, value: Json): Issue | undefined {
  const searches: [pattern: string, text: string][] = [];
  failuresOf(schema, value, new Checker(patterns, { onSearch: (pattern, text) => searches.push([pattern, text]) }));
  return withOwnBudget(() => {
    for (const [pattern, text] of searches) {
      const reason = refusalOf(pattern, text);
      if (reason) return { ...reason, path: pathTo(text, value) ?? [] };
    }
    return undefined;
  });
}
