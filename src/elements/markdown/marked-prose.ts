import { markedText } from '../shared/marked-text.js';

// The no-break spaces that Intl writes into amounts, and the joiners with which Arabic and Indic scripts spell words.
const TYPOGRAPHY = /([\u00a0\u202f]|(?<=[\u0600-\u0dff])[\u200c\u200d])/;

/** A card's own text. It is marked, since a tool may have built it out of arguments, but not for plain typography. */
export function markedProse(text: string): unknown {
  const parts = text.split(TYPOGRAPHY).map((part, index) => (index % 2 ? part : markedText(part)));
  return parts.every((part) => typeof part === 'string') ? text : parts;
}
