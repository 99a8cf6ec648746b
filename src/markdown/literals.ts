// What looks like markup, but is how people write figures, paths and formulas.

const anyOf = (...patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|');

/** TeX between its delimiters. `\[1\]` is a pair of escaped brackets, and `$5 and $10` are two prices. */
export const FORMULA = anyOf(
  /\\\(.+?\\\)/,
  /\\\[(?!\w[\w ]*(?<! )\\\]).+?\\\]/,
  /(?<!\$)\$\$[^$`]+\$\$(?!\$)/,
  /(?<![\w$])\$(?![\s{])(?=[^$\n]*[\\^_])[^$`\n]+(?<![\s\\])\$(?![\d{])/,
);

/** A masked number such as `***-**-1234` (but not a bold dash), a dialling code such as `*100#`, and Python's names. */
export const LITERAL = anyOf(
  /(?<!\S)(?!\*\*-\*\*(?!\S))\*+(?:[-./]\*+)+/,
  /(?<!\S)\*#?\d[\d*]*#/,
  /\*{1,2}(?:kw)?args(?=[,)])/,
  /(?<!\w)__[a-z]+(?:_[a-z]+)*__(?!\w)/,
);

const LONGEST_NAME = 255;
const PATH_START = /\b[A-Za-z]:\\(?!\\)|(?<!\S)\\\\\w|¯\\_/;

/**
 * Whether a text's backslashes are its own, as in a Windows path or a pattern. Someone who escapes would have
 * escaped the one before a letter too. `markup` matches the escapes, code and formulas.
 */
export function hasPlainBackslashes(text: string, markup: RegExp): boolean {
  return text.includes('\\') && (PATH_START.test(text) || /\\[\p{L}\d]/u.test(text.replace(markup, ' ')));
}

/** Whether a backslash stands earlier in the same word. */
export const isInPath = (text: string, at: number): boolean =>
  text
    .slice(Math.max(0, at - LONGEST_NAME), at)
    .split(/\s/)
    .at(-1)!
    .includes('\\');
