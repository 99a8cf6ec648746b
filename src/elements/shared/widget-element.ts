import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { own } from '../../model/json/json.js';
import { fill, type LocalizedText, type Phrase, type Values } from '../../model/localized-text.js';
import { languages } from '../languages/index.js';
import { sentence } from './bound-text.js';
import { ignoreSecondClicks } from './second-click.js';
import { HydratedElement } from './hydrated-element.js';
import { Setting } from './json-input.js';
import { baseLanguage, isRightToLeft, languageOf } from './language.js';
import { endOfPress, watchPresses } from './press.js';
import { asList, checkOrigins, checkStrings, type Strings } from './settings.js';
import type { Chunk, LazyModule, RenderContext } from './render-context.js';
import { strings } from './strings.js';

/** What a card takes from the chat around it. */
export interface Inherited {
  locale?: string;
  imageOrigins?: readonly string[];
  strings?: Strings;
  /** The phrases of the page's language. English, which also stands in for one that failed to load, is `null`. */
  translation?: Strings | null;
}

/**
 * Keeps what is typed or pasted in a field, and the keys that press a control, from reaching the host's shortcuts.
 * Escape and Tab still close and trap dialogs.
 */
function keepTyping(event: Event): void {
  const { key, target } = event as KeyboardEvent;
  const takers = `input, textarea, select${key === ' ' || key === 'Enter' ? ', button, summary, a' : ''}`;
  if (key !== 'Escape' && key !== 'Tab' && (target as Element).matches(takers)) event.stopPropagation();
}

/**
 * What both elements share: language, host settings, and parts that load on demand.
 *
 * @cssprop --tc-accent - Confirm, links, ticks and the person's messages.
 * @cssprop --tc-on-accent - Text on the accent colour.
 * @cssprop --tc-background - The background of the chat and of cards.
 * @cssprop --tc-surface - The background of headings, tags and code.
 * @cssprop --tc-border - Frames and rules.
 * @cssprop --tc-text - Text.
 * @cssprop --tc-text-muted - Labels and secondary text.
 * @cssprop --tc-radius - A card's corner radius, from which the others follow.
 * @cssprop --tc-font - The font family.
 * @cssprop --tc-font-size - The base font size.
 * @cssprop --tc-color-scheme - `light`, `dark`, or `light dark` to follow the visitor.
 */
export abstract class WidgetElement extends HydratedElement {
  /** Origins besides the page's own from which images may load, separated by spaces or commas. */
  @property({ attribute: 'image-origins' }) imageOrigins?: string | readonly string[];

  /** Replacements for the widget's strings, by code. An object, or JSON as an attribute. */
  @property() strings?: Strings | string;

  /** `light` or `dark`. By default the visitor's own preference applies. */
  @property({ reflect: true }) theme?: 'light' | 'dark' | 'auto';

  /** @internal It is replaced when language or settings change, so that cached templates can tell. */
  protected view!: RenderContext;

  /** @internal */
  protected settings: Inherited = {};

  /** @internal Settles when each part asked for so far has loaded or failed. */
  protected loading?: Promise<unknown>;

  readonly #originsSetting = new Setting('image-origins', checkOrigins);
  readonly #stringsSetting = new Setting('strings', checkStrings);
  readonly #chunks = new Map<Chunk<object>, 'loading' | 'failed' | 'adopted'>();
  #observer?: MutationObserver;
  /** The element was in the page before its class was defined. */
  readonly #upgraded = this.isConnected;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#observer = new MutationObserver(() => this.requestUpdate());
    this.#observer.observe(this, { attributeFilter: ['lang'], childList: true, characterData: true, subtree: true });
    this.#observer.observe(this.ownerDocument.documentElement, { attributeFilter: ['lang'] });
    for (const type of ['keydown', 'keypress', 'keyup', 'paste', 'cut', 'copy'])
      this.renderRoot.addEventListener(type, keepTyping);
    ignoreSecondClicks(this.renderRoot);
    watchPresses(this.renderRoot);
    this.requestUpdate();
    // Lit applies properties from before the upgrade at the first update, where they would undo later ones.
    if (this.#upgraded && !this.hasUpdated) this.performUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer?.disconnect();
  }

  /** @internal */
  protected get inherited(): Inherited | undefined {
    return undefined;
  }

  /** @internal What is wrong with the host's settings. */
  protected get settingProblems(): LocalizedText[] {
    return [this.#originsSetting.problem, this.#stringsSetting.problem].filter((problem) => !!problem);
  }

  /** @internal */
  protected get direction(): 'rtl' | typeof nothing {
    return isRightToLeft(this.view.locale) ? 'rtl' : nothing;
  }

  /** @internal Whether the page's language is still on its way. */
  protected get awaitsLanguage(): boolean {
    return this.settings.translation === undefined;
  }

  /** Nothing moves under a pressed pointer. */
  protected override scheduleUpdate(): void | Promise<unknown> {
    return endOfPress(this.renderRoot)?.then(() => super.scheduleUpdate()) ?? super.scheduleUpdate();
  }

  protected override willUpdate(_changed: PropertyValues): void {
    const locale = languageOf(this);
    const imageOrigins = this.#originsSetting.read(asList(this.imageOrigins, /[\s,]/)) ?? this.inherited?.imageOrigins;
    const strings = this.#stringsSetting.read(this.strings) ?? this.inherited?.strings;
    const translation = this.inherited?.locale === locale ? this.inherited.translation : this.#translationFor(locale);
    const next = { locale, imageOrigins, strings, translation };
    if (Object.entries(next).every(([name, value]) => value === this.settings[name as keyof Inherited])) return;
    this.settings = next;
    this.view = this.#createView(locale);
  }

  /** @internal Errors in the host's settings, and parts that failed to load. */
  protected renderFaults(): unknown {
    const { view } = this;
    const failed = [...this.#chunks].filter(([, state]) => state === 'failed');
    const retry = async (): Promise<void> => {
      for (const [chunk] of failed) this.#chunks.delete(chunk);
      this.view = this.#createView(view.locale);
      this.requestUpdate();
      // The button has gone, and what takes its focus may be the part that is still to load.
      await this.updateComplete;
      await this.loading;
      await this.updateComplete;
      if (this.ownerDocument.activeElement === this.ownerDocument.body) this.focus();
    };
    const faults: unknown[] = this.settingProblems.map((problem) => view.renderText(problem));
    if (failed.length) {
      faults.push(
        html`${view.translate(strings, failed.some(([chunk]) => chunk.gone) ? 'chunkGone' : 'chunkFailed')}
          <button class="link" @click=${retry}>${view.translate(strings, 'tryAgain')}</button>`,
      );
    }
    return faults.map((fault) => html`<p class="notice bad fault" role="alert" data-testid="error">${fault}</p>`);
  }

  #translationFor(locale: string): Inherited['translation'] {
    const language = languages[baseLanguage(locale)];
    return language && this.#chunks.get(language) !== 'failed' ? this.use(language)?.strings : null;
  }

  #createView(locale: string): RenderContext {
    const { imageOrigins = [], strings, translation } = this.settings;
    const translate = (code: string, values?: Values): string | undefined => {
      const phrase = own(strings, code) ?? own(translation ?? undefined, code);
      return phrase === undefined ? undefined : fill(phrase, values, baseLanguage(locale));
    };
    return {
      locale,
      imageOrigins,
      translate: (table: Record<string, Phrase>, code, values) => translate(code, values) ?? fill(table[code]!, values),
      renderText: ({ message, code, values = {} }, draw = String) =>
        sentence((code && translate(code, { n: values.n! })) || '{message}', { message, ...values }, { draw }),
      use: (chunk) => this.use(chunk),
      requestUpdate: () => this.requestUpdate(),
    };
  }

  /** @internal */
  protected use<Module extends object>(chunk: Chunk<Module>): Module | undefined {
    const { module } = chunk;
    const state = this.#chunks.get(chunk);
    if (module && state !== 'adopted') {
      this.#chunks.set(chunk, 'adopted');
      const sheet = (module as LazyModule).styles?.styleSheet;
      const root = this.renderRoot as ShadowRoot;
      if (sheet) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    } else if (!state) {
      this.#chunks.set(chunk, 'loading');
      const loaded = chunk
        .load()
        .catch(() => this.#chunks.set(chunk, 'failed'))
        .then(() => {
          this.view = this.#createView(this.view.locale);
          this.requestUpdate();
        });
      this.loading = Promise.all([this.loading, loaded]);
    }
    return module;
  }
}
