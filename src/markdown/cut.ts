const LINE_SEARCH = 1000;
const WORD_SEARCH = 200;

/**
 * The first good place to cut at or after `from`: a line's end, failing that a space, failing that between any two
 * characters. It is `undefined` until the text is long enough to tell, so more text never moves it.
 */
export function cutAfter(text: string, from: number): number | undefined {
  const lineEnd = text.slice(from, from + LINE_SEARCH).indexOf('\n');
  if (lineEnd >= 0) return from + lineEnd + 1;

  const start = from + LINE_SEARCH;
  const space = text.slice(start, start + WORD_SEARCH).search(/[ \n]/);
  if (space >= 0) return start + space + 1;

  const end = start + WORD_SEARCH;
  if (end >= text.length) return undefined;
  return /[\udc00-\udfff]/.test(text[end]!) ? end + 1 : end;
}
