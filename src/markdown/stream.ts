import { BlockLexer } from './blocks.js';
import { afterReasoning, mayOpenReasoning } from './passages.js';
import type { LexedDocument } from './tokens.js';

/** A line is read in parts of about this length, so that an endless one is not read again for every frame. */
const LONG_LINE = 2000;
const LONGEST_LINE = 2200;
const LONGEST_TAG = '</thinking>'.length;

/** A line that may yet become a rule, a fence or an item, and would meanwhile make a heading of the text above. */
const ONLY_MARKERS = /^[\s>#*_=+`~|:-]*$/;

/** What can be shown of a line that is still arriving. What follows a model's reasoning starts a line too. */
function decidedPart(line: string): string {
  const start = afterReasoning(line);
  return ONLY_MARKERS.test(start) || mayOpenReasoning(start) ? line.slice(0, line.length - start.length) : line;
}

/**
 * Where to cut a long line: after a space, failing that between any two characters. A cut is made as soon as the text
 * reaches it, so that no word that is already shown moves to another slice.
 */
function cutIn(line: string): number | undefined {
  const space = line.slice(LONG_LINE, LONGEST_LINE).indexOf(' ');
  if (space >= 0) return LONG_LINE + space + 1;
  if (line.length <= LONGEST_LINE) return undefined;
  // A tag stays in one piece.
  const tag = line.slice(LONGEST_LINE - LONGEST_TAG, LONGEST_LINE).lastIndexOf('<');
  if (tag >= 0) return LONGEST_LINE - LONGEST_TAG + tag;
  return /[\udc00-\udfff]/.test(line[LONGEST_LINE]!) ? LONGEST_LINE - 1 : LONGEST_LINE;
}

/** Reads a growing text in linear time. Each cut depends on the text alone, and not on how it arrived. */
export class MarkdownStream {
  readonly #lexer: BlockLexer;
  /** The end of the last line, which the lexer has not seen. */
  #rest = '';
  #isMidLine = false;
  #afterReturn = false;

  /** With `readsReasoning`, a line that starts with `<think>` opens a model's reasoning. */
  constructor({ readsReasoning = false } = {}) {
    this.#lexer = new BlockLexer(readsReasoning);
  }

  /** Adds text, and returns all the blocks so far. With `more` to come, the last line's markup is closed. */
  append(text: string, more = false): LexedDocument {
    const lines = (this.#afterReturn ? text.replace(/^\n/, '') : text).split(/\r\n?|\n/);
    if (text) this.#afterReturn = text.endsWith('\r');
    lines.forEach((line, index) => {
      if (index) this.#settle(this.#rest.length, false);
      this.#rest += line;
      for (let cut; (cut = cutIn(this.#rest));) this.#settle(cut, true);
    });

    const fork = this.#lexer.fork();
    const rest = more ? decidedPart(this.#rest) : this.#rest;
    if (rest) this.#read(fork, rest);
    return fork.finish(more);
  }

  #read(lexer: BlockLexer, text: string): void {
    if (this.#isMidLine) lexer.readMore(text);
    else lexer.readLine(text);
  }

  #settle(length: number, isMidLine: boolean): void {
    this.#read(this.#lexer, this.#rest.slice(0, length));
    this.#rest = this.#rest.slice(length);
    this.#isMidLine = isMidLine;
  }
}
