// Stretches of lines that are not Markdown: a displayed formula, and a model's reasoning.
import type { Passage } from './tokens.js';

/** A line such as `$$ is mid-range` opens no formula. */
const FORMULA = /^(?:\$\$(?!.*\$)|\\\[(?!.*\\\]))(?=\s*$|.*[\\=^_])/;
const REASONING = /^<(think|thinking)>/;

/** The passage that a line opens, and the part of the line that belongs to it. */
export function openPassage(content: string, readsReasoning: boolean): [Passage, string] | undefined {
  const [tag, name] = (readsReasoning && REASONING.exec(content)) || [];
  if (tag) return [{ type: 'reasoning', children: [], end: `</${name}>` }, content.slice(tag.length)];
  if (FORMULA.test(content))
    return [{ type: 'formula', children: [], end: content[0] === '$' ? '$$' : '\\]' }, content];
  return undefined;
}

/** Splits a line into the passage's part and, if the passage ends there, what follows it. */
export function splitAtEnd({ type, end, children }: Passage, text: string): [string, string?] {
  // TeX allows no blank line, so a formula that is never closed ends at one.
  if (type === 'formula') return children.length && (!text.trim() || text.includes(end)) ? [text, ''] : [text];
  // A model may quote its own tag as code.
  const at = text.search(`(?<!\`)${end}`);
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at + end.length).trimStart()];
}

/** Whether a line may yet become the tag that opens reasoning. */
export const mayOpenReasoning = (line: string): boolean =>
  '<think>'.startsWith(line.trimStart()) || '<thinking>'.startsWith(line.trimStart());

/** The part of a line after the last tag that closes reasoning, or else all of it. */
export const afterReasoning = (line: string): string => line.split(/<\/think(?:ing)?>/).at(-1)!;
