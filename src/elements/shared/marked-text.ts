import { html } from 'lit';

// Controls, format characters and other code points that draw nothing, or look like a plain space.
const HIDDEN = /(?:(?![\t\n ]|\r\n)[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{DI}\u2800]){1,1000}/gu;
const EMOJI_STYLE = /^\p{Emoji}[\ufe0e\ufe0f]$/u;
const EMOJI_JOIN = /\p{ExtPict}\p{EMod}?\ufe0f?\u200d\p{ExtPict}/u;

function codePoints(run: string): string {
  return [...run].map((char) => `U+${char.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`).join(' ');
}

/** A joiner or a style selector inside an emoji is part of a picture that the person does see. */
function isPartOfEmoji(text: string, run: string, index: number): boolean {
  const before = [...text.slice(Math.max(0, index - 4), index)];
  if (EMOJI_STYLE.test(before.at(-1) + run) && !/\d/.test(before.at(-1)!)) return true;
  const after = [...text.slice(index + run.length, index + run.length + 2)][0] ?? '';
  return /^\ufe0f?\u200d$/.test(run) && EMOJI_JOIN.test(before.slice(-2).join('') + run + after);
}

/** Text in which each invisible or direction-changing character is replaced by a visible mark. */
export function markedText(text: string): unknown {
  const parts: unknown[] = [];
  let from = 0;
  for (const { 0: run, index } of text.matchAll(HIDDEN)) {
    if (isPartOfEmoji(text, run, index)) continue;
    parts.push(text.slice(from, index), html`<mark class="hidden-char">${codePoints(run)}</mark>`);
    from = index + run.length;
  }
  return from ? [...parts, text.slice(from)] : text;
}

// The no-break spaces that Intl writes into amounts, and the joiners with which Arabic and Indic scripts spell words.
const TYPOGRAPHY = /([\u00a0\u202f]|(?<=[\u0600-\u0dff])[\u200c\u200d])/;

/** Prose, as against a value. It may have been built out of arguments, so it is marked, but not for plain typography. */
export function markedProse(text: string): unknown {
  const parts = text.split(TYPOGRAPHY).map((part, index) => (index % 2 ? part : markedText(part)));
  return parts.every((part) => typeof part === 'string') ? text : parts;
}
