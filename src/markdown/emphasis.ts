import type { Inline } from './tokens.js';

/** A run of `*`, `_` or `~` that has yet to find its partner. */
export interface DelimiterRun {
  type: 'run';
  marks: string;
  opens: boolean;
  closes: boolean;
}

/** Content in which emphasis is not paired yet. */
export type Piece = Inline | DelimiterRun;

/** Together these bound the search for a partner, and the depth to which emphasis nests. */
const MAX_WAITING = 16;
const MAX_MARKS = 10;

const SPACE = /^\s?$/;
const PUNCTUATION = /[\p{P}\p{S}]/u;
/** Chinese, Japanese and Korean put no space after `**Note:**`. */
const UNSPACED = /[\u3040-\ud7af]/;

/** What a factor or a word ends in, in the scripts that put spaces between words. */
const OPERAND = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}]/u;

/** Whether a run stands at the edge of a phrase, given the characters on its inner and outer side. */
function isAtEdge(marks: string, inner: string, outer: string): boolean {
  if (SPACE.test(inner)) return false;
  if (SPACE.test(outer) || PUNCTUATION.test(outer)) return true;
  // Inside a word, `snake_case` means no emphasis.
  return marks[0] !== '_' && (!PUNCTUATION.test(inner) || UNSPACED.test(outer));
}

/** No emphasis starts in `2*3`, `(a+b)*c`, `COUNT(*)`, `*.js`, `src/*_test` or `C:\_old`. */
function mayOpen(marks: string, before: string, after: string): boolean {
  if (OPERAND.test(before) || /[)\]%\\]/.test(before) || /[)\],;]/.test(after)) return false;
  if (marks === '*' && /[./]/.test(after)) return false;
  return before !== '/' || !PUNCTUATION.test(after);
}

/** None ends there either, though bold text may end inside a word or after a path. */
function mayClose(marks: string, before: string, after: string): boolean {
  if (marks.length > 1) return before !== '/' || after !== '/';
  return !OPERAND.test(after) && !/[/\\([]/.test(before);
}

/** The marks that stand at `at` in a text. */
export function runAt(text: string, at: number, marks: string): Piece {
  // A single tilde means "about", or a range.
  if (marks[0] === '~' ? marks.length !== 2 : marks.length > MAX_MARKS) return marks;
  const end = at + marks.length;
  const before = [...text.slice(Math.max(0, at - 2), at)].pop() ?? '';
  const [after = ''] = text.slice(end, end + 2);
  const opens = isAtEdge(marks, after, before) && mayOpen(marks, before, after);
  return { type: 'run', marks, opens, closes: isAtEdge(marks, before, after) && mayClose(marks, before, after) };
}

function arePartners(opener: DelimiterRun, closer: DelimiterRun): boolean {
  if (opener.marks[0] !== closer.marks[0]) return false;
  if (opener.marks[0] === '~') return true;
  // CommonMark's rule of three, by which the `**` in `*a**b**c*` does not close the `*`.
  const { length } = opener.marks;
  return !(opener.closes || closer.opens) || (length + closer.marks.length) % 3 > 0 || length % 3 === 0;
}

function joinTexts(content: Inline[]): Inline[] {
  const joined: Inline[] = [];
  for (const piece of content) {
    if (typeof piece === 'string' && typeof joined.at(-1) === 'string') joined.push((joined.pop() as string) + piece);
    else if (piece) joined.push(piece);
  }
  return joined;
}

/** Turns runs that pair up into emphasis, and the others into text. */
export function pairEmphasis(pieces: Piece[]): Inline[] {
  const content: Inline[] = [];
  // The marks that an opener has left stand in `content`, as text.
  const waiting: { run: DelimiterRun; at: number }[] = [];

  const close = (closer: DelimiterRun): string => {
    let { marks } = closer;
    while (marks) {
      const index = waiting.findLastIndex(({ run }) => arePartners(run, closer));
      if (index < 0) break;
      const { at } = waiting[index]!;
      const opening = content[at] as string;
      const used = Math.min(2, opening.length, marks.length);
      const type = marks[0] === '~' ? 'del' : used > 1 ? 'strong' : 'em';
      const children = joinTexts(content.splice(at + 1));
      content.push({ type, children });
      content[at] = opening.slice(used);
      marks = marks.slice(used);
      waiting.length = content[at] ? index + 1 : index;
    }
    return marks;
  };

  for (const piece of pieces) {
    if (typeof piece === 'string' || piece.type !== 'run') {
      content.push(piece);
      continue;
    }
    const marks = piece.closes ? close(piece) : piece.marks;
    if (marks && piece.opens) waiting.push({ run: piece, at: content.length });
    if (waiting.length > MAX_WAITING) waiting.shift();
    content.push(marks);
  }
  return joinTexts(content);
}
