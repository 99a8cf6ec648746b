import type { CSSResult } from 'lit';
import type { LocalizedText, Phrase, Values } from '../../model/localized-text.js';

/** A part of the widget that is fetched when first needed. Its `styles` join the shadow root that uses it. */
export interface LazyModule {
  styles?: CSSResult;
}

/** What an element lends to the templates that it renders. */
export interface RenderContext {
  /** The language for numbers and dates, always valid for `Intl`. */
  readonly locale: string;
  /** Origins besides the page's own from which images may load. */
  readonly imageOrigins: readonly string[];
  /** A phrase from a module's English table, in the page's language. Slots without a value stay, for `sentence`. */
  translate<Code extends string>(table: Record<Code, Phrase>, code: Code, values?: Values): string;
  /** A note in the page's language, with its values isolated. `draw` renders the parts that come from outside. */
  renderText(note: LocalizedText, draw?: (text: string) => unknown): unknown;
  /** A server's text, in which the sentences that it sent `notes` for are in the page's language. */
  translateIn(text: string, notes: unknown): string;
  /** The module once it has loaded. Until then it is `undefined`, and the element renders again when it is there. */
  use<Module extends object>(chunk: Chunk<Module>): Module | undefined;
  requestUpdate(): void;
}

/** A module that loads on demand, once for all elements. */
export interface Chunk<Module> {
  readonly module: Module | undefined;
  /** The last `load` failed because the server no longer has the file. */
  readonly gone?: boolean;
  load(): Promise<Module>;
}
