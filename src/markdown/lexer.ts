import { Lexer, Tokenizer, type Links, type MarkedOptions, type Token, type Tokens, type TokensList } from 'marked';
import { cutAfter } from './cut.js';

/** How a text is read. */
export interface Dialect {
  /** Keeps single line breaks. */
  breaks?: boolean;
  /** Matches stretches that are not Markdown. Outside code and addresses each becomes a `verbatim` token. Global. */
  verbatim?: RegExp;
}

/** Anything nested deeper stays as written. */
const MAX_BLOCK_DEPTH = 16;
const MAX_INLINE_DEPTH = 6;

/** How often each character may be read. marked reads nested blocks again at every level, at worst exponentially. */
const MAX_READS = 40;

/** marked's inline rules are quadratic, so longer content is lexed in runs of about this length. */
const INLINE_RUN = 2500;

/** Raw HTML is only text, and a line such as `[Note]: unpaid` is not swallowed as a link's definition. */
class TextTokenizer extends Tokenizer {
  override html(): undefined {}

  override tag(): undefined {}

  override def(source: string): Tokens.Def | undefined {
    const definition = super.def(source);
    return definition && /^(https?:|mailto:|\/)/i.test(definition.href) ? definition : undefined;
  }
}

/** Text that is shown as it was written. */
export function plain(text: string): Tokens.Text {
  return { type: 'text', raw: text, text };
}

function verbatimOptions(pattern: RegExp): MarkedOptions {
  const atStart = new RegExp(`^(?:${pattern.source})`);
  const read = (source: string): Token | undefined => {
    const raw = atStart.exec(source)?.[0];
    return raw ? { type: 'verbatim', raw } : undefined;
  };
  return {
    extensions: { inline: [read], startInline: [(source) => source.search(pattern)], renderers: {}, childTokens: {} },
    hooks: {
      emStrongMask: (source: string) => source.replace(pattern, (found) => `{${'a'.repeat(found.length - 2)}}`),
    } as MarkedOptions['hooks'],
  };
}

/** Lexes one short stretch of Markdown with bounded work. It never throws: what is too tangled stays plain text. */
export class BoundedLexer extends Lexer {
  /** The blocks. Their inline content is empty until {@link finish}. */
  readonly blocks: Token[] = [];
  /** Where each block starts in the source. */
  readonly starts: number[] = [];
  #depth = 0;
  #budget: number;

  constructor(source: string, { breaks, verbatim }: Dialect) {
    super({ gfm: true, breaks, tokenizer: new TextTokenizer(), ...(verbatim && verbatimOptions(verbatim)) });
    // Lengths of `raw` do not always add up to the source, so an extension that matches nothing notes the places.
    const noteStart = (rest: string, tokens: Token[]): undefined => {
      if (tokens === this.blocks) this.starts[tokens.length] = source.length - rest.length;
    };
    this.options.extensions = { renderers: {}, childTokens: {}, ...this.options.extensions, block: [noteStart] };
    this.#budget = MAX_READS * (source.length + 100);
    try {
      this.blockTokens(source, this.blocks);
    } catch {
      this.inlineQueue = [];
      this.blocks.splice(0, Infinity, { type: 'paragraph', raw: source, text: source, tokens: [plain(source)] });
    }
  }

  /** Lexes the inline content of the blocks. `links` are the definitions from elsewhere in the text. */
  finish(links: Links): void {
    // Copying them for every stretch would be quadratic. The first definition of a label counts.
    this.tokens.links = new Proxy(this.tokens.links, { get: (own, label: string) => links[label] ?? own[label] });
    this.#budget = Infinity;
    this.#depth = 0;
    for (const { src, tokens } of this.inlineQueue) {
      for (let from = 0, to; from < src.length; from = to) {
        to = cutAfter(src, from + INLINE_RUN) ?? src.length;
        this.inlineTokens(src.slice(from, to), tokens);
      }
    }
  }

  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean): TokensList {
    return this.#nested(source, tokens, MAX_BLOCK_DEPTH, () =>
      super.blockTokens(source, tokens, clipped),
    ) as TokensList;
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    return this.#nested(source, tokens, MAX_INLINE_DEPTH, () => super.inlineTokens(source, tokens));
  }

  /** Short rows under a wide header are padded with cells, which cost work that their length does not show. */
  override inline(source: string, tokens?: Token[]): Token[] {
    this.#spend(10);
    return super.inline(source, tokens);
  }

  #spend(work: number): void {
    if ((this.#budget -= work) < 0) throw new RangeError('This Markdown is too tangled to lex.');
  }

  #nested(source: string, tokens: Token[], maxDepth: number, lex: () => void): Token[] {
    this.#spend(source.length);
    if (this.#depth++ < maxDepth) lex();
    else tokens.push({ ...plain(source), tokens: [plain(source)] });
    this.#depth--;
    return tokens;
  }
}
