import { spend, withHalfBudget } from '../budget.js';
import { Automaton } from './automaton.js';
import { enginesDiffer, translate, type Translation } from './dialect.js';
import { parsePattern, worstCase, type Term } from './syntax.js';

/** The engine makes about this many moves in the time of one step. */
const MOVES_PER_STEP = 20;
const MAX_KEPT = 500;
const MAX_LENGTH = 20_000;
/** The engine takes long to compile a longer pattern. */
const MAX_QUICK_LENGTH = 2000;

/** A pattern, ready for matching. */
export interface Pattern extends Translation {
  term: Term;
}

const kept = new Map<string, Pattern>();

/** Throws if the pattern cannot be read. */
export function readPattern(pattern: string): Pattern {
  if (!kept.has(pattern)) {
    if (pattern.length > MAX_LENGTH) throw new SyntaxError('The pattern is too long.');
    // Unicode properties are large tables, and a bracket that is never closed is searched for to the end.
    const count = (piece: RegExp): number => pattern.match(piece)?.length ?? 0;
    spend(500 + 20 * pattern.length + 5000 * count(/\\p/gi) + (count(/\[/g) * pattern.length) / MOVES_PER_STEP);
    const translation = translate(pattern);
    new RegExp(translation.source, translation.flags);
    if (kept.size >= MAX_KEPT) kept.clear();
    kept.set(pattern, { ...translation, term: parsePattern(translation.source) });
  }
  return kept.get(pattern)!;
}

/** The flags that a regular expression loses when it is written into a JSON Schema, and that let more texts match. */
export const LOST_FLAGS = 'isu';

/** Whether a text matches, in a bounded number of steps. Throws if that cannot be told. */
export function matchesPattern(pattern: string, text: string, otherFlags?: string): boolean {
  return withHalfBudget(() => {
    const { source, flags, term } = readPattern(pattern);
    spend(10 + source.length / 2);
    const steps = worstCase(term, text.length) / MOVES_PER_STEP;
    // The engine's own search cannot be stopped, so it gets only what is certain to end soon.
    const isQuick = steps < 500 + 2 * text.length && source.length < MAX_QUICK_LENGTH;
    if (!isQuick && !/\\[k1-9]/.test(source.replaceAll('\\\\', ''))) {
      return new Automaton(text, otherFlags ?? flags).search(term);
    }
    spend(steps);
    return new RegExp(source, otherFlags ?? flags).test(text);
  });
}

/** Whether the server's engine may match a text that does not match here. */
export function mayMatchElsewhere(pattern: string, text: string): boolean {
  return readPattern(pattern).foreign || enginesDiffer(pattern, text);
}
