import { pairEmphasis, runAt, type Piece } from './emphasis.js';
import { decode, ENCODED } from './entities.js';
import { FORMULA, hasPlainBackslashes, isInPath, LITERAL } from './literals.js';
import { CLEARLY_AN_ADDRESS, isNote, readTarget } from './targets.js';
import type { Inline, Target } from './tokens.js';

/** How a text is read. */
export interface Dialect {
  /** Matches stretches that are not Markdown. Outside code and addresses each becomes a `verbatim` piece. */
  verbatim?: RegExp;
}

const WORD_START = /(?<![a-zA-Z\d])/.source;
const URL_CHARACTER = /(?!&[lg]t;)[^\s<>"`()[\]\u3000-\u303f\uff01-\uff1f]/.source;
const URL_BRACKETS = /\([^\s<()]*\)|\[[^\s<[\]]*\]/.source;

/** All that is not plain text, by the name of its group. */
const MARKUP = [
  /(?<ticks>`+)(?!`)(?<code>.*?[^`])\k<ticks>(?!`)|`+/.source,
  `(?<formula>${FORMULA})|${LITERAL}`,
  /(?<marks>\*+|_+|~+)/.source,
  /(?<opening>!?\[)|(?<closing>\])/.source,
  /(?<lineEnd>(?:(?<! )\\)?\n)|(?<cellBreak><[bB][rR] ?\/?>)/.source,
  /<(?<bracketed>(?:[hH]ttps?|mailto|tel):[^\s<>]*|[\w.+-]+@[\w.-]+)>/.source,
  // A bare address holds brackets only in pairs, and leaves out the punctuation of the sentence around it.
  `${WORD_START}(?<url>(?:[hH]ttps?://|www\\.)(?:${URL_CHARACTER}|${URL_BRACKETS})+(?<![?!.,:;*_~']))`,
  WORD_START + /(?<mailbox>[a-zA-Z\d][\w.+-]{0,63}@[\w-]+(?:\.[\w-]+)+(?<![_-]))/.source,
  ENCODED.source,
].join('|');

/** A `[` or `![` that has yet to find its `]`. */
interface Bracket {
  isImage: boolean;
  /** Its place among the pieces. */
  at: number;
  /** Where its label starts in the text. */
  from: number;
}

/** The words of some content, without its markup. */
export function plainText(content: Inline[]): string {
  return content
    .map((piece) => (typeof piece === 'string' ? piece : piece.type === 'br' ? ' ' : plainText(piece.children)))
    .join('');
}

function codeSpan(written: string): Inline {
  const code = written.replaceAll('\n', ' ');
  return { type: 'code', children: [code.trim() ? code.replace(/^ (.*) $/, '$1') : code] };
}

function autolink(address: string): Inline {
  const scheme = address.startsWith('www.') ? 'http://' : address.includes(':') ? '' : 'mailto:';
  return { type: 'autolink', href: scheme + address, children: [address] };
}

/** A link holds no other link, and an image holds only words. */
function labelled(isImage: boolean, label: Piece[], target: Target): Inline {
  const children = pairEmphasis(
    label.map((piece) => (typeof piece !== 'string' && piece.type === 'autolink' ? piece.children[0]! : piece)),
  );
  return isImage
    ? { type: 'image', children: [plainText(children)], ...target }
    : { type: 'link', children, ...target };
}

/** Reads the text of a paragraph, a heading or a cell. `targets` are the link definitions. In a cell, `<br>` breaks the line. */
export type InlineLexer = (text: string, targets: Map<string, Target>, inCell?: boolean) => Inline[];

/** The inline lexer for a dialect. */
export function inlineLexer({ verbatim }: Dialect = {}): InlineLexer {
  const markup = new RegExp(verbatim ? `(?<kept>${verbatim.source})|${MARKUP}` : MARKUP, 'gs');

  return (text, targets, inCell) => {
    const keepsBackslashes = hasPlainBackslashes(text, markup);
    const pieces: Piece[] = [];
    const brackets: Bracket[] = [];
    let lastLinkFrom = 0;
    let from = 0;

    const closeBracket = (end: number): Piece => {
      const bracket = brackets.pop();
      if (!bracket || (!bracket.isImage && bracket.from < lastLinkFrom)) return ']';
      const label = text.slice(bracket.from, end);
      if (label[0] === '^' && isNote(label.slice(1), targets)) {
        pieces.splice(bracket.at, Infinity, bracket.isImage ? '!' : '');
        return { type: 'note', children: [label.slice(1)] };
      }
      const [target, length] = readTarget(label, text.slice(end + 1), targets);
      // `items[0](x)` is code.
      const isIndex = /\w/.test(text[bracket.from - 2] ?? '') && !CLEARLY_AN_ADDRESS.test(target?.href ?? '');
      if (!target || isIndex) return ']';
      markup.lastIndex += length;
      if (!bracket.isImage) lastLinkFrom = bracket.from;
      return labelled(bracket.isImage, pieces.splice(bracket.at).slice(1), target);
    };

    const pieceFor = ({ 0: written, index, groups }: RegExpExecArray): Piece => {
      const { kept, code, formula, marks, opening, closing, lineEnd, cellBreak, bracketed, url, mailbox } = groups!;
      const address = bracketed ?? url ?? mailbox;
      if (kept) return { type: 'verbatim', children: [kept] };
      if (code) return codeSpan(code);
      if (keepsBackslashes && written[0] === '\\' && (!formula || /[\w:]/.test(text[index - 1] ?? ''))) {
        markup.lastIndex = index + 1;
        return '\\';
      }
      if (formula) return { type: 'formula', children: [formula] };
      if (marks?.[0] === '_' && keepsBackslashes && isInPath(text, index)) return marks;
      if (marks) return runAt(text, index, marks);
      if (address) return autolink(address);
      if (closing) return closeBracket(index);
      if (opening) brackets.push({ isImage: opening !== '[', at: pieces.length, from: markup.lastIndex });
      if (lineEnd || (cellBreak && inCell)) return { type: 'br', children: [] };
      return decode(written);
    };

    for (let found; (found = markup.exec(text)); from = markup.lastIndex) {
      const before = text.slice(from, found.index);
      // In two steps, since a closing bracket takes the pieces before it.
      pieces.push(found[0] === '\n' ? before.trimEnd() : before);
      pieces.push(pieceFor(found));
    }
    return pairEmphasis([...pieces, text.slice(from)]);
  };
}
