import type { ReactiveController, ReactiveElement } from 'lit';
import { fill, type Phrase } from '../../model/localized-text.js';
import { languages } from '../languages/index.js';
import { sentence } from './bound-text.js';
import { baseLanguage, languageOf } from './language.js';
import type { LazyModules } from './lazy-modules.js';
import { phraseOf, translateNote, translatorOf, type Wording } from './own-words.js';
import type { RenderContext } from './render-context.js';

/** An element's language and display settings. A card takes them from the chat around it. */
export interface InheritedSettings extends Wording {
  imageOrigins?: readonly string[];
}

/** Follows an element's language, loads its phrases, and makes the context that templates render with. */
export class LocalizationController implements ReactiveController {
  /** The same object until a setting changes. */
  settings: InheritedSettings = {};
  /** It is replaced when a setting changes or a part loads, so that cached templates can tell. */
  view!: RenderContext;

  #observer?: MutationObserver;
  readonly #host: ReactiveElement;
  readonly #modules: LazyModules;

  constructor(host: ReactiveElement, modules: LazyModules) {
    this.#host = host;
    this.#modules = modules;
    host.addController(this);
  }

  hostConnected(): void {
    const host = this.#host;
    // A controller that is added during an upgrade is told twice.
    this.#observer ??= new MutationObserver(() => host.requestUpdate());
    for (const element of [host, host.ownerDocument.documentElement])
      this.#observer.observe(element, { attributeFilter: ['lang'] });
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
  }

  /** Takes the element's own settings, and from `inherited` those that it lacks. */
  resolve(given: Pick<InheritedSettings, 'imageOrigins' | 'strings'>, inherited?: InheritedSettings): void {
    const locale = languageOf(this.#host);
    const next = {
      locale,
      imageOrigins: given.imageOrigins ?? inherited?.imageOrigins,
      strings: given.strings ?? inherited?.strings,
      translation: inherited?.locale === locale ? inherited.translation : this.#translationFor(locale),
    };
    if (Object.entries(next).every(([name, value]) => value === this.settings[name as keyof InheritedSettings])) return;
    this.settings = next;
    this.renewView();
  }

  renewView(): void {
    const { settings } = this;
    const { locale = 'en', imageOrigins = [] } = settings;
    this.view = {
      locale,
      imageOrigins,
      translate: (table: Record<string, Phrase>, code, values) => {
        const phrase = phraseOf(code, settings);
        return phrase === undefined ? fill(table[code]!, values) : fill(phrase, values, baseLanguage(locale));
      },
      renderText: (text, draw = String) => sentence(...translateNote(text, settings), { draw }),
      translateIn: (text, notes) => translatorOf(notes, settings)(text),
      use: (chunk) => this.#modules.use(chunk),
      requestUpdate: () => this.#host.requestUpdate(),
    };
  }

  #translationFor(locale: string): InheritedSettings['translation'] {
    const language = languages[baseLanguage(locale)];
    return language && !this.#modules.failed.includes(language) ? this.#modules.use(language)?.strings : null;
  }
}
