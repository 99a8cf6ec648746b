import { decode } from './entities.js';
import type { Definition, Inline, Target } from './tokens.js';

// The sources of patterns. Each has one group, and ADDRESS has two: within angle brackets, and bare.
const LABEL = /\[((?:\\.|[^\\[\]]){0,999})\]/.source;
const TITLE = /(?:\s+("(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*'|\((?:\\.|[^\\()])*\)))?/.source;

/** Parentheses in an address pair up. That they nest only three deep keeps a failed match short. */
const withParentheses = (inner: string): string => `(?:\\\\\\S|[^\\s\\\\()]|\\(${inner}\\))*`;
const BARE_ADDRESS = withParentheses(withParentheses(withParentheses('[^\\s()]*')));
const ADDRESS = `\\s*(?!\\s)(?:<((?:\\\\.|[^\\\\<>\\n])*)>|(?!<)(${BARE_ADDRESS}))`;

const IN_PLACE = new RegExp(`^\\(${ADDRESS}${TITLE}\\s*\\)`, 's');
const REFERENCE = new RegExp(`^${LABEL}`, 's');
const DEFINITIONS = new RegExp(`${LABEL}:${ADDRESS}${TITLE}[ \\t]*(?:\\n|$)`, 'gsy');
/** A line such as `[Note]: unpaid` must not vanish. `[//]: # (text)` is how authors write a comment. */
export const CLEARLY_AN_ADDRESS = /^(?:https?:|mailto:|tel:|\.{0,2}\/|#$)/i;

const keyOf = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase().toUpperCase();

function targetFrom([bracketed, bare, title]: (string | undefined)[]): Target {
  return { href: decode(bracketed ?? bare!), title: title && decode(title.slice(1, -1)) };
}

/** Where `[label]` leads, given the text after it, and how much of that text says so. */
export function readTarget(label: string, after: string, targets: Map<string, Target>): [Target | undefined, number] {
  const inPlace = IN_PLACE.exec(after);
  if (inPlace) return [targetFrom(inPlace.slice(1)), inPlace[0].length];
  const [written = '', reference] = REFERENCE.exec(after) ?? [];
  return [targets.size ? targets.get(keyOf(reference || label)) : undefined, written.length];
}

export function defineNote(label: string, targets: Map<string, Target>): void {
  targets.set(`^${label}`, { href: '' });
}

/** Whether `[^label]` refers to a footnote. A number does so before its note has come, and `[^a-z]` is a pattern. */
export const isNote = (label: string, targets: Map<string, Target>): boolean =>
  /^\d{1,3}$/.test(label) || targets.has(`^${label}`);

/** The addresses of all the links and images in some content. */
export const addressesIn = (content: Inline[]): string[] =>
  content.flatMap((piece) =>
    typeof piece === 'string' ? [] : [...('href' in piece ? [piece.href] : []), ...addressesIn(piece.children)],
  );

/** The definitions that no link uses, as they were written. A model lists its sources so. */
export const unusedDefinitions = (targets: Map<string, Definition>, used: ReadonlySet<string>): string[] =>
  [...targets.values()].flatMap(({ href, written }) => (written && href !== '#' && !used.has(href) ? written : []));

/** Adds the definitions at the start of a paragraph to `targets`, and returns the rest of it. */
export function takeDefinitions(text: string, targets: Map<string, Definition>): string {
  const rest = text.replace(DEFINITIONS, (written, label: string, ...parts: string[]) => {
    const key = keyOf(label);
    const target = targetFrom(parts);
    if (!key || !CLEARLY_AN_ADDRESS.test(target.href)) return written;
    if (!targets.has(key)) targets.set(key, { ...target, written: written.trim() });
    return '';
  });
  return rest === text ? text : rest.trimEnd();
}
