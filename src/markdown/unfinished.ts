const isOdd = (text: string, mark: string): boolean => text.split(mark).length % 2 === 0;

/** Closes the code, bold text or link in which a stream has paused, so that its markup does not flash by. */
export function closeUnfinished(text: string): string {
  if (isOdd(text, '`')) return text.endsWith('`') ? text.slice(0, -1) : `${text}\``;
  const shown = text.replace(/!?\[([^[\]]{0,200})\]\([^\s)]{0,2000}$/, '$1');
  const prose = shown.replace(/`[^`]*`/g, '');
  if (!isOdd(prose, '**') || /\s/.test(prose[prose.lastIndexOf('**') + 2] ?? '')) return shown;
  return shown.endsWith('**') ? shown.slice(0, -2) : `${shown.replace(/\*$/, '').trimEnd()}**`;
}
