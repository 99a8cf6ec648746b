import { ContextConsumer } from '@lit/context';
import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { isOpen, type Confirmation } from '../../conversation/confirmation.js';
import type { Intent } from '../../conversation/confirmation-reducer.js';
import type { Outcome } from '../../model/decision.js';
import type { JsonObject } from '../../model/json.js';
import type { Note } from '../../model/phrases.js';
import type { ConfirmationRequest, ToolCall } from '../../model/request.js';
import { confirmationContext, type CardLink } from '../context.js';
import { Announcer } from '../shared/announcer.js';
import { childJson, readInput, Setting } from '../shared/json-input.js';
import { themeStyles } from '../shared/theme.styles.js';
import type { TypedListener } from '../shared/typed-listeners.js';
import { valueListStyles } from '../shared/value-list.styles.js';
import { WidgetElement, type Inherited } from '../shared/widget-element.js';
import { headingOf, renderCard } from './card.js';
import { titleText, type CardView } from './card-view.js';
import { blocksChunk } from './chunks.js';
import { ConfirmGuard } from './confirm-guard.js';
import { Countdown } from './countdown.js';
import { Editors } from './editors.js';
import type { DecisionEventMap } from './events.js';
import { checkOutcomes } from './outcomes.js';
import { OwnRequest } from './own-request.js';
import { statusText } from './status.js';
import { cardStyles } from './tool-confirmation.styles.js';
import { words } from './words.js';

/**
 * Shows proposed tool calls, takes the person's edits and decision, and then shows what happened.
 * With no request of its own, inside `<assistant-chat>`, it shows that chat's pending request.
 *
 * @tag tool-confirmation
 * @fires {ToolConfirmEvent} confirm - The person confirmed at least one call.
 * @fires {ToolCancelEvent} cancel - The person declined, or the request expired.
 * @csspart card - The card's frame.
 * @csspart header - The heading of a card that waits.
 * @csspart call - One call's row.
 * @csspart risk - A call's risk tag.
 * @csspart status - A call's status tag.
 * @csspart footer - The strip that holds the buttons.
 * @csspart confirm-button - Confirm.
 * @csspart cancel-button - Decline.
 */
export class ToolConfirmation extends WidgetElement {
  static override styles = [themeStyles, valueListStyles, cardStyles];

  declare addEventListener: TypedListener<DecisionEventMap>;
  declare removeEventListener: TypedListener<DecisionEventMap>;

  /** What to confirm. An object, or JSON as an attribute or in a child `<script type="application/json">`. */
  @property() request?: ConfirmationRequest | string | null;

  /** Shorthand for `request.message`. */
  @property() message?: string;

  /** Shorthand for `request.tools`. */
  @property() tools?: (string | ToolCall)[] | string;

  /** Shorthand for `request.configs`. */
  @property({ attribute: 'tool-configs' }) toolConfigs?: Record<string, JsonObject> | string;

  /** What happened to each call after the decision. `pending` reopens the card. */
  @property() outcomes?: readonly Outcome[] | string;

  /** @internal Set by the chat on the cards in its transcript. */
  @property({ attribute: false }) chatLink?: CardLink;

  private readonly own = new OwnRequest(() => this.requestUpdate());
  private readonly outcomesSetting = new Setting('outcomes', checkOutcomes);
  private readonly chat = new ContextConsumer(this, { context: confirmationContext, subscribe: true });
  private readonly guard = new ConfirmGuard(this);
  private readonly announcer = new Announcer(this);
  private readonly countdown = new Countdown(this, {
    onWarning: (n) => this.announcer.say(this.view.say(words, 'expiresSoon', { n })),
    onExpiry: () => this.act({ type: 'cancel', cause: 'expired' }),
  });

  private link?: CardLink;
  private editors = new Editors();
  private shown = new Set<string>();
  private given: unknown[] = [];
  private stopShowingForChat?: () => void;

  override connectedCallback(): void {
    // The chat that this element was in before it moved no longer speaks for it.
    this.chat.value = undefined;
    super.connectedCallback();
    if (this.closest('assistant-chat:not(:defined)')) {
      void customElements.whenDefined('assistant-chat').then(() => this.isConnected && this.chat.hostConnected());
    }
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.showForChat(false);
  }

  override requestUpdate(...change: Parameters<WidgetElement['requestUpdate']>): void {
    // Updates are batched, which would hide a request that is cleared and set again in one go.
    const [name, before] = change;
    if ((name === 'request' || name === 'tools') && before && !this[name]) {
      this.own.clear();
      this.given = [];
    }
    super.requestUpdate(...change);
  }

  /** Moves focus to the card as a whole, never to one of its buttons. */
  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>('.card')?.focus(options);
  }

  /** @internal */
  protected override get inherited(): Inherited | undefined {
    return this.link;
  }

  /** @internal */
  protected override get settingProblems(): Note[] {
    const { problem } = this.outcomesSetting;
    return [...super.settingProblems, ...(problem ? [problem] : [])];
  }

  protected override willUpdate(changed: PropertyValues): void {
    const before = this.link;
    const link = (this.link = this.chatLink ?? this.ownLink() ?? this.chat.value?.link);
    this.showForChat(this.isConnected && !this.chatLink && !this.own.link);
    super.willUpdate(changed);
    if (link?.id !== before?.id) {
      this.editors = new Editors();
      this.shown = new Set();
    }

    const open = link && isOpen(link.confirmation) ? link.confirmation : undefined;
    const ready = open && [this.editors.prepare(link!, this.view), this.hasItsBlocks(open)].every(Boolean);
    // Confirm never changes its words while it can be pressed.
    const label = this.view.say(words, 'confirm');
    this.guard.watch(ready && !this.awaitsLanguage ? `${link!.id} ${open.revision} ${label}` : undefined);
    this.countdown.set(open?.request.expiresAt, this.view);
    if (link && this.hasUpdated) this.announce(link, before);
  }

  protected override render(): unknown {
    const { link } = this;
    return html`<div class="root" dir=${this.direction} aria-busy=${this.awaitsLanguage}>
      ${link ? renderCard(this.cardView(link), this.renderFaults()) : this.renderFaults()}
      ${link || !this.chat.value ? this.announcer.render() : nothing}
    </div>`;
  }

  private ownLink(): CardLink | undefined {
    const { request, message, tools, toolConfigs } = this;
    const whole = request || childJson(this);
    const given = [whole, message, tools, toolConfigs];
    if (given.some((part, index) => part !== this.given[index])) {
      this.given = given;
      this.own.setRequest(() => {
        if (whole || !tools) return readInput(whole, 'request');
        return { message, tools: readInput(tools, 'tools'), configs: readInput(toolConfigs, 'tool-configs') };
      });
    }
    this.own.setOutcomes(this.outcomesSetting.read(this.outcomes) ?? []);
    return this.own.link;
  }

  private showForChat(showing: boolean): void {
    if (!showing) this.stopShowingForChat?.();
    this.stopShowingForChat = showing ? (this.stopShowingForChat ?? this.chat.value?.showElsewhere()) : undefined;
  }

  /** Nothing can be confirmed before all of the card can be read. */
  private hasItsBlocks({ request, rows }: Confirmation): boolean {
    return !(request.ui || rows.some(({ call }) => call.ui)) || !!this.view.use(blocksChunk);
  }

  private announce(link: CardLink, before?: CardLink): void {
    const card = this.cardView(link);
    const { rows } = link.confirmation;
    if (link.id !== before?.id) {
      // A chat announces its own cards.
      if (this.own.link && isOpen(link.confirmation)) this.announcer.say(headingOf(card));
      return;
    }
    const changed = rows.filter(({ status }, index) => status !== before.confirmation.rows[index]?.status);
    const lines = changed.slice(0, 5).map((row) => `${titleText(row)}: ${statusText(card, row)}`);
    if (lines.length) this.announcer.say(lines.join('. '));
  }

  private cardView({ confirmation, busy, live }: CardLink): CardView {
    const { view, editors, guard, countdown, shown } = this;
    return {
      ...{ confirmation, busy, live, view, editors, guard, countdown },
      say: (code, values) => view.say(words, code, values),
      act: (intent) => this.act(intent),
      confirm: () => void this.confirm(),
      isShown: (part) => shown.has(part),
      toggle: (part) => void this.toggle(part),
    };
  }

  private async toggle(part: string): Promise<void> {
    if (!this.shown.delete(part)) this.shown.add(part);
    this.requestUpdate();
    await this.updateComplete;
    if (part === 'reason') this.renderRoot.querySelector<HTMLElement>('.reason input')?.focus();
  }

  private async confirm(): Promise<void> {
    // A script may edit and click in one go, before the edit has been drawn and checked.
    this.performUpdate();
    if (!this.link || !this.guard.armed) return;
    const blocker = this.editors.openBlocker();
    if (!blocker) return this.act({ type: 'confirm', revision: this.link.confirmation.revision });
    await this.updateComplete;
    await blocker.form.revealProblem(this.renderRoot.querySelectorAll('[part=call]')[blocker.index]!);
  }

  private act(intent: Intent): void {
    const hadFocus = this.matches(':focus-within');
    const closes = ['confirm', 'cancel', 'resend', 'stop'].includes(intent.type);
    // The control in use is about to go, and focus must not fall to the page.
    if (closes && hadFocus) this.focus({ preventScroll: true });
    this.link?.act(intent, this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'tool-confirmation': ToolConfirmation;
  }
}
