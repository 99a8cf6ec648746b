/** A text, or its first `length` UTF-16 units and an ellipsis. It never ends in half a character. */
export const clipped = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;
