// A config file's text: JSON with comments, and the places in it.
import { readFileSync } from 'node:fs';
import { findNodeAtLocation, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { parseJson } from '../../core.js';
import { StartError } from '../start-error.js';

/** The keys that lead to a value. */
export type KeyPath = (string | number)[];

const SYNTAX_ADVICE: Record<string, string> = {
  CommaExpected: 'a comma is missing before this.',
  ColonExpected: 'a colon is missing before this.',
  ValueExpected: 'a value is missing here.',
  PropertyNameExpected: 'a key in double quotes is missing here.',
  CloseBraceExpected: 'a closing } is missing.',
  CloseBracketExpected: 'a closing ] is missing.',
  EndOfFileExpected: 'this stands after the end of the settings, which all belong in one pair of { }.',
  UnexpectedEndOfString: 'this text needs its closing " on the same line. Write \\n for a line break.',
  UnexpectedEndOfComment: 'this comment needs its closing */.',
  InvalidEscapeCharacter: 'a backslash in this text must be doubled, as in "C:\\\\files".',
  InvalidUnicode: 'a backslash in this text must be doubled, as in "C:\\\\users".',
  InvalidCharacter: 'this text holds a tab or another control character. Write \\t for a tab.',
  InvalidSymbol: 'this is not JSON. Keys and text need straight double quotes ("), and a comment starts with //.',
};

/** A double holds every number of up to this many digits. */
const EXACT_DIGITS = 15;

/** Reads a UTF-8 file, without its byte-order mark. */
export function readTextFile(file: string, ifMissing: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') throw new StartError(`${file} does not exist: ${ifMissing}`);
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') throw new StartError(`${file} must be saved as UTF-8.`);
    throw new StartError(`${file} cannot be read (${code}): check that it is a file that this user may read.`);
  }
}

export class ConfigSource {
  readonly #file: string;
  readonly #text: string;
  readonly #root: Node;

  constructor(file: string) {
    this.#file = file;
    this.#text = readTextFile(file, 'check its name, or write one with "tool-confirmation init".');
    const errors: ParseError[] = [];
    const root = parseTree(this.#text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    if (first) throw this.#at(first.offset, SYNTAX_ADVICE[printParseErrorCode(first.error)] ?? 'this is not JSON.');
    if (root?.type !== 'object') throw this.#at(root?.offset ?? 0, 'the settings must stand in one pair of { }.');
    this.#root = root;
  }

  /** The settings, with each text as `readText` gives it. */
  settings(readText: (text: string, place: KeyPath) => string): Record<string, unknown> {
    const valueOf = (node: Node, place: KeyPath): unknown => {
      const { type, children = [], offset, length } = node;
      if (type === 'string') return readText(node.value as string, place);
      if (type === 'number' && length > EXACT_DIGITS) return parseJson(this.#text.slice(offset, offset + length));
      if (type === 'array') return children.map((child, index) => valueOf(child, [...place, index]));
      if (type !== 'object') return node.value;
      const members = new Map<string, unknown>();
      for (const property of children) {
        const [name, value] = property.children as [Node, Node];
        const key = name.value as string;
        // The second would silently replace the first, which may be the one that asks for approval.
        if (members.has(key)) throw this.#at(name.offset, `${[...place, key].join('.')} is there twice: keep one.`);
        members.set(key, valueOf(value, [...place, key]));
      }
      return Object.fromEntries(members);
    };
    return valueOf(this.#root, []) as Record<string, unknown>;
  }

  /** A mistake at a place, or in the nearest part that is there. `predicate` follows the place's name. */
  mistake(place: KeyPath, predicate: string): StartError {
    const nodes = place.map((_, index) => findNodeAtLocation(this.#root, place.slice(0, index + 1)));
    const node = nodes.findLast(Boolean) ?? this.#root;
    const { offset } = node.parent?.type === 'property' ? node.parent : node;
    return this.#at(offset, `${place.join('.')} ${predicate}`);
  }

  #at(offset: number, sentence: string): StartError {
    const lines = this.#text.slice(0, offset).split(/\r\n?|\n/);
    return new StartError(`${this.#file}:${lines.length}:${lines.at(-1)!.length + 1}: ${sentence}`);
  }
}
