/** A pattern, as JavaScript's Unicode mode must be given it. */
export interface Translation {
  source: string;
  flags: string;
  /** It was written for another engine, which may read it otherwise. */
  foreign: boolean;
}

const PIECE = /\\[pPu]\{[^{}]*\}|\\[^]|\[(?:\\[^]|[^\]\\])*\]|\(\?P<|\{\d*(?:,\d*)?\}|[{}\]]/gu;
const CLASS_PIECE = /(-?)(\\[dDsSwW]|\\[pP]\{[^{}]*\})(-?)|\\[^]/gu;
const NEEDLESS_ESCAPE = /^\\[^a-zA-Z\d^$\\.*+?()[\]{}|/]$/u;
const INLINE_FLAGS = /^(\^?)\(\?([imsu]+)\)/;

/** POSIX classes, Java's intersections and nested classes, and a bracket that Python would take as a member. */
const FOREIGN_CLASS = /^\[\^?\]|&&|.(?<!\\)\[/;
const FOREIGN_WORDS = new Map([
  ['\\A', '^'],
  ['\\Z', '$'],
  ['\\z', '$'],
  ['(?P<', '(?<'],
]);

const unescaped = (piece: string): string => (NEEDLESS_ESCAPE.test(piece) ? piece.slice(1) : piece);

function translateClass(piece: string): string {
  // Beside a class such as \w, a hyphen makes no range.
  return piece.replace(CLASS_PIECE, (part, before: string, set: string | undefined, after: string) =>
    set ? (before && '\\-') + set + (after && '\\-') : part === '\\-' ? part : unescaped(part),
  );
}

/** Reads a pattern as its author most likely meant it, be that in Python, Java or JavaScript of either mode. */
export function translate(pattern: string): Translation {
  const inline = INLINE_FLAGS.exec(pattern)?.[2] ?? '';
  let foreign = !!inline;
  let respelt = false;
  const source = pattern.replace(INLINE_FLAGS, '$1').replace(PIECE, (piece) => {
    const word = FOREIGN_WORDS.get(piece) ?? (/^\{,\d/.test(piece) ? `{0${piece.slice(1)}` : undefined);
    const isClass = piece.startsWith('[');
    foreign ||= !!word || (isClass && FOREIGN_CLASS.test(piece));
    respelt ||= /\\[^a-zA-Z\d^$\\.*+?()[\]{}|/-]/.test(piece);
    if (isClass) return translateClass(piece);
    return word ?? (/^([{}\]]|\{,?\})$/.test(piece) ? piece.replace(/[{}\]]/g, '\\$&') : unescaped(piece));
  });
  // JavaScript has no mode that reads both \p{L} and a needless escape.
  foreign ||= respelt && /\\p/i.test(pattern);
  return { source, flags: `u${inline.replace(/[mu]/g, '')}`, foreign };
}

/** Whether Python or Java may match a text that JavaScript does not, even with a pattern that all three know. */
export function enginesDiffer(pattern: string, text: string): boolean {
  return (/\\[wdsb]/i.test(pattern) && /[^\0-\x7f]/.test(text)) || (pattern.includes('$') && text.endsWith('\n'));
}
