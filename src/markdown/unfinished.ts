import type { Leaf } from './tokens.js';

const isOdd = (text: string, mark: string): boolean => text.split(mark).length % 2 === 0;

/** Closes the code, bold text or link in which a stream has paused, so that its markup does not flash by. */
function closeUnfinished(text: string): string {
  if (isOdd(text, '`')) return text.endsWith('`') ? text.slice(0, -1) : `${text}\``;
  const shown = text.replace(/!?\[([^[\]]{0,200})\]\([^\s)]{0,2000}$/, '$1');
  const prose = shown.replace(/`[^`]*`/g, '');
  const at = prose.lastIndexOf('**');
  // Neither `2 ** 3` nor `2**3` starts bold text.
  if (!isOdd(prose, '**') || /\s/.test(prose[at + 2] ?? '') || /[\w)/]/.test(prose[at - 1] ?? '')) return shown;
  return shown.endsWith('**') ? shown.slice(0, -2) : `${shown.replace(/\*$/, '').trimEnd()}**`;
}

/** The end of a block's text, while more of it is to come. */
export function shownInPause(type: Leaf['type'], text: string): string {
  if (type === 'reasoning') return text.replace(/<(?:\/[a-z]{0,8})?$/, '');
  return type === 'prose' || type === 'table' ? closeUnfinished(text) : text;
}
