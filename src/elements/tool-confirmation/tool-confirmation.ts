import { ContextConsumer } from '@lit/context';
import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { isOpen } from '../../conversation/state/card-state.js';
import type { Outcome } from '../../model/request/decision.js';
import type { JsonObject } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { ConfirmationRequest, ToolCall } from '../../model/request/request.js';
import { confirmationContext, type CardLink } from '../context.js';
import { Announcer } from '../shared/announcer.js';
import { childJson } from '../shared/json-input.js';
import type { InheritedSettings } from '../shared/localization.js';
import { themeStyles } from '../shared/theme.styles.js';
import type { TypedListener } from '../shared/typed-listeners.js';
import { WidgetElement } from '../shared/widget-element.js';
import type { CardEventMap } from './events.js';
import type { StandaloneCardState } from './standalone-card-state.js';
import type { Presenter } from './presenter.js';
import { cardParts } from './card-parts.js';
import { setValue, type SetValueResult, type ValuePath } from './set-value.js';

/**
 * Shows proposed tool calls, takes the user's edits and decision, and then shows what happened.
 * Inside `<assistant-chat>`, an element with no `request` shows that chat's pending request.
 *
 * @tag tool-confirmation
 * @slot field-<key>-<path> - Your own control for one argument of a waiting call. It edits with `setValue`.
 * @fires {ToolConfirmEvent} confirm - The user confirmed at least one call.
 * @fires {ToolCancelEvent} cancel - The user declined, or the request expired.
 * @fires {CustomEvent<{href: string}>} assistant-link - A link is about to open. Cancel this to open it yourself.
 * @csspart card - The card's frame.
 * @csspart placeholder - An empty box while a standalone card's code loads, which `placeholder.css` gives a size.
 * @csspart header - The heading of a card that waits.
 * @csspart call - One call's row.
 * @csspart risk - A call's risk tag.
 * @csspart status - A call's status tag.
 * @csspart details-button - "Technical details".
 * @csspart details - The call as it is sent, which that button shows.
 * @csspart field - One argument in a form: its label, control and messages.
 * @csspart field-label - A field's label.
 * @csspart field-control - A field's text box, select, switch or checkbox.
 * @csspart field-message - What is wrong with a field's value.
 * @csspart choices - The open list of a field with choices.
 * @csspart choice - One entry of that list.
 * @csspart footer - The strip that holds the buttons.
 * @csspart confirm-button - Confirm.
 * @csspart cancel-button - Decline.
 */
export class ToolConfirmation extends WidgetElement {
  static override styles = themeStyles;

  declare addEventListener: TypedListener<CardEventMap>;
  declare removeEventListener: TypedListener<CardEventMap>;

  /** What to confirm. An object, or JSON as an attribute or in a child `<script type="application/json">`. */
  @property() request?: ConfirmationRequest | string | null;

  /** Shorthand for `request.message`. */
  @property() message?: string;

  /** Shorthand for `request.tools`. */
  @property() tools?: (string | ToolCall)[] | string;

  /** Shorthand for `request.configs`. */
  @property({ attribute: 'tool-configs' }) toolConfigs?: Record<string, JsonObject> | string;

  /** What happened to each call after the decision. The status `pending` reopens the card. */
  @property() outcomes?: readonly Outcome[] | string;

  /** @internal Set by the chat on the cards in its transcript. */
  @property({ attribute: false }) chatLink?: CardLink;

  readonly #chat = new ContextConsumer(this, { context: confirmationContext, subscribe: true });
  readonly #announcer = new Announcer(this);

  #link?: CardLink;
  #presenter?: Presenter;
  #isLoading = false;
  /** The last card that screen readers were told of. */
  #announced?: string;
  #own?: StandaloneCardState;
  #stopShowingForChat?: () => void;

  override connectedCallback(): void {
    // The chat that this element was in before it moved no longer speaks for it.
    this.#chat.value = undefined;
    super.connectedCallback();
    if (this.closest('assistant-chat:not(:defined)')) {
      void customElements.whenDefined('assistant-chat').then(() => this.isConnected && this.#chat.hostConnected());
    }
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#showForChat(false);
  }

  override requestUpdate(...change: Parameters<WidgetElement['requestUpdate']>): void {
    // Updates are batched, which would hide a request that is cleared and set again in one go.
    const [name, before] = change;
    if ((name === 'request' || name === 'tools') && before && !this[name]) this.#own?.clear();
    super.requestUpdate(...change);
  }

  /** @internal The card that was last drawn. */
  get shownLink(): CardLink | undefined {
    return this.#link;
  }

  /** Edits one argument of a waiting call, as the user could in its form. Where they could not, nothing changes. */
  setValue(key: string, path: ValuePath, value: unknown): Promise<SetValueResult> {
    return setValue(() => this.#currentLink(), key, path, value);
  }

  /** Moves focus to the card as a whole, never to one of its buttons. */
  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>('.card')?.focus(options);
  }

  /** @internal */
  protected override get inherited(): InheritedSettings | undefined {
    return this.#link;
  }

  /** @internal */
  protected override get settingProblems(): LocalizedText[] {
    const problem = this.#own?.outcomes.problem;
    return [...super.settingProblems, ...(problem ? [problem] : [])];
  }

  protected override willUpdate(changed: PropertyValues): void {
    const isAlone = this.#isAlone();
    const link = (this.#link = this.#currentLink());
    if (!isAlone) this.#own?.clear();
    this.#showForChat(this.isConnected && !this.chatLink && !isAlone);
    super.willUpdate(changed);

    const module = isAlone || link ? this.modules.use(cardParts.presenter) : undefined;
    this.#presenter ??= module && new module.Presenter(this, this.#announcer, () => this.performUpdate());
    this.#isLoading = isAlone && !(module && link) && !this.modules.failed.length;
    this.#presenter?.prepare(link, this.view, this.awaitsLanguage);
    // A chat announces its own cards, and one that is there from the start is read with the page.
    if (module && link && isAlone && this.hasUpdated && link.id !== this.#announced && isOpen(link.confirmation)) {
      void module.announcementOf(link.confirmation, this.view).then((text) => {
        // It may have been decided or replaced while its formats loaded.
        if (this.#link?.id === link.id && isOpen(this.#link.confirmation)) this.#announcer.say(text);
      });
    }
    if (module) this.#announced = link?.id;
  }

  protected override render(): unknown {
    const faults = this.renderFaults();
    return html`<div class="root" translate="no" dir=${this.direction} aria-busy=${this.awaitsLanguage}>
      ${this.#isLoading ? html`<div part="placeholder"></div>` : (this.#presenter?.render(faults) ?? faults)}
      ${this.#link || !this.#chat.value ? this.#announcer.render() : nothing}
    </div>`;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    if (!this.#presenter || !this.#link) await this.modules.loading;
    return super.getUpdateComplete();
  }

  #isAlone(): boolean {
    return !!(this.request || this.tools || childJson(this)?.trim());
  }

  #currentLink(): CardLink | undefined {
    return this.chatLink ?? (this.#isAlone() ? this.#ownLink() : this.#chat.value?.link);
  }

  #ownLink(): CardLink | undefined {
    const module = this.modules.use(cardParts.ownRequest);
    this.#own ??= module && new module.StandaloneCardState(this);
    return this.#own?.read();
  }

  #showForChat(showing: boolean): void {
    if (!showing) this.#stopShowingForChat?.();
    this.#stopShowingForChat = showing ? (this.#stopShowingForChat ?? this.#chat.value?.showElsewhere()) : undefined;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'tool-confirmation': ToolConfirmation;
  }
}
