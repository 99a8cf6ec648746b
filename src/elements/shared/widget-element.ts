import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { Branding } from './contrast/branding.js';
import { HydratedElement } from './hydrated-element.js';
import { Setting } from './json-input.js';
import { isRightToLeft } from './language.js';
import { LazyModules } from './lazy-modules.js';
import { offerLink } from './links.js';
import { LocalizationController, type InheritedSettings } from './localization.js';
import { endOfPress, watchPresses } from './press-in-progress.js';
import type { RenderContext } from './render-context.js';
import { ignoreSecondClicks } from './second-click.js';
import { asList, checkOrigins, checkStrings, type Strings } from './settings.js';
import { strings } from './strings.js';

/**
 * Keeps what is typed or pasted in a field, and the keys that press a control, from reaching the host's shortcuts.
 * Escape and Tab still close and trap dialogs.
 */
function keepTyping(event: Event): void {
  const { key, target } = event as KeyboardEvent;
  // A framework hears its own control's events at the root of the page.
  if ((target as Element).closest('[slot^=field-], [slot^=result-]')) return;
  const takers = `input, textarea, select${key === ' ' || key === 'Enter' ? ', button, summary, a' : ''}`;
  if (key !== 'Escape' && key !== 'Tab' && (target as Element).matches(takers)) event.stopPropagation();
}

/**
 * What both elements share: language, host settings, and parts that load on demand.
 *
 * @cssprop --tc-accent - Confirm, links, ticks and the user's messages.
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

  /** @internal */
  protected readonly modules: LazyModules = new LazyModules(this, () => {
    this.#localization.renewView();
    this.requestUpdate();
  });

  readonly #localization = new LocalizationController(this, this.modules);
  readonly #originsSetting = new Setting('image-origins', checkOrigins);
  readonly #stringsSetting = new Setting('strings', checkStrings);
  /** A child script holds a request or a catalog, and other children may fill a card's slots. */
  readonly #children = new MutationObserver(() => this.requestUpdate());
  /** The element was in the page before its class was defined. */
  readonly #upgraded = this.isConnected;

  constructor() {
    super();
    this.addController(new Branding(this, this.modules));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#children.observe(this, { childList: true, characterData: true, attributeFilter: ['slot'], subtree: true });
    for (const type of ['keydown', 'keypress', 'keyup', 'paste', 'cut', 'copy'])
      this.renderRoot.addEventListener(type, keepTyping);
    this.renderRoot.addEventListener('click', offerLink);
    ignoreSecondClicks(this.renderRoot);
    watchPresses(this.renderRoot);
    this.requestUpdate();
    // Lit applies properties from before the upgrade at the first update, where they would undo later ones.
    if (this.#upgraded && !this.hasUpdated) this.performUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#children.disconnect();
  }

  /** @internal */
  protected get view(): RenderContext {
    return this.#localization.view;
  }

  /** @internal */
  protected get settings(): InheritedSettings {
    return this.#localization.settings;
  }

  /** @internal */
  protected get inherited(): InheritedSettings | undefined {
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
    const imageOrigins = this.#originsSetting.read(asList(this.imageOrigins, /[\s,]/));
    this.#localization.resolve({ imageOrigins, strings: this.#stringsSetting.read(this.strings) }, this.inherited);
  }

  /** @internal Errors in the host's settings, and parts that failed to load. */
  protected renderFaults(): unknown {
    const { view } = this;
    const { failed } = this.modules;
    const faults: unknown[] = this.settingProblems.map((problem) => view.renderText(problem));
    if (failed.length) {
      faults.push(
        html`${view.translate(strings, failed.some(({ gone }) => gone) ? 'chunkGone' : 'chunkFailed')}
          <button class="link" @click=${this.#retryLoading}>${view.translate(strings, 'tryAgain')}</button>`,
      );
    }
    return faults.map((fault) => html`<p class="notice bad fault" role="alert" data-testid="error">${fault}</p>`);
  }

  readonly #retryLoading = async (): Promise<void> => {
    this.modules.retry();
    // The button has gone, and what takes its focus may be the part that is still to load.
    await this.updateComplete;
    await this.modules.loading;
    await this.updateComplete;
    if (this.ownerDocument.activeElement === this.ownerDocument.body) this.focus();
  };
}
