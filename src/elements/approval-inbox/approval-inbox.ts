import { html, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { Intent } from '../../conversation/state/card-reducer.js';
import { Announcer } from '../shared/announcer.js';
import type { InheritedSettings } from '../shared/localization.js';
import type { RenderContext } from '../shared/render-context.js';
import { SignIn } from '../shared/sign-in.js';
import { themeStyles } from '../shared/theme.styles.js';
import { WidgetElement } from '../shared/widget-element.js';
import { inboxStyles } from './approval-inbox.styles.js';
import { InboxClient } from './client.js';
import { iconStyles } from './icons.js';
import { InboxSettings } from './inbox-settings.js';
import { InboxStore } from './inbox-store.js';
import { renderInbox } from './inbox-view.js';
import { cardSettings } from './item-view.js';
import type { InboxItem } from './item.js';
import { Poller } from './poller.js';
import { Stillness } from './stillness.js';
import { strings } from './strings.js';

/** The time between two readings, for each five pages that are shown. */
const POLL_MS = 5000;
/** The same while a decision or its call is on its way. */
const EAGER_POLL_MS = 1000;

/**
 * Shows the calls that await the signed-in user's approval, oldest first, and then the recent decisions.
 *
 * @tag approval-inbox
 * @slot heading - Replaces the heading's text.
 * @fires {CustomEvent<{href: string}>} assistant-link - A link is about to open. Cancel this to open it yourself.
 * @csspart panel - The inbox's frame.
 * @csspart header - The bar with the heading.
 * @csspart blank - What stands in place of the cards when there are none.
 * @csspart recent - The recent decisions, with their heading.
 * @csspart byline - Who asked for a call, and when.
 * @csspart resolution - Who decided a call, and their reason.
 */
export class ApprovalInbox extends WidgetElement {
  static override styles = [themeStyles, iconStyles, inboxStyles];

  /** The address of this package's server: the same as the chat's `endpoint`. */
  @property() endpoint?: string;

  /** Headers for each request: an object, JSON as an attribute, or a function that is called each time. */
  @property() headers?:
    Record<string, string> | string | (() => Record<string, string> | Promise<Record<string, string>>);

  /** A route of your site that gives `{token}`, which is sent as a bearer token. */
  @property({ attribute: 'token-url' }) tokenUrl?: string;

  /** Whether requests carry cookies, as for `fetch`. */
  @property() credentials?: RequestCredentials;

  readonly #connection = new InboxSettings(this, new SignIn(this));
  readonly #announcer = new Announcer(this);
  readonly #stillness = new Stillness(this);
  readonly #poller = new Poller(this, () => this.#read());

  #store!: InboxStore;
  #following?: { endpoint: string; signature: string };
  #forCards?: { view: RenderContext; settings: InheritedSettings };

  /** Moves focus to the inbox as a whole, never to one of its buttons. */
  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>('.panel')?.focus(options);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const { endpoint, signature, connect } = this.#connection;
    const before = this.#following;
    this.#following = { endpoint, signature };
    if (endpoint !== before?.endpoint)
      this.#store = new InboxStore(new InboxClient(connect), () => this.requestUpdate());
    if (signature !== before?.signature) void this.#poller.now();
    const { view } = this;
    if (view !== this.#forCards?.view) this.#forCards = { view, settings: cardSettings(this.settings, view) };
    this.#stillness.holdPlaces(this.#store.queue);
  }

  protected override render(): unknown {
    const context = {
      ...this.#forCards!,
      store: this.#store,
      act: this.#act,
      onRefresh: this.#refresh,
      onMore: this.#more,
    };
    return html`<div class="root" translate="no" dir=${this.direction} aria-busy=${this.awaitsLanguage}>
      ${renderInbox(context, this.renderFaults())} ${this.#announcer.render()}
    </div>`;
  }

  async #read(): Promise<number> {
    const store = this.#store;
    const known = store.latest && new Set(store.waiting.map(({ call }) => call.id));
    await store.read();
    const { allowsAdding, allowsClearing, focusedId } = this.#stillness;
    if (allowsAdding) store.arrange(allowsClearing ? 'lingered' : undefined, focusedId);
    if (known && store.waiting.some(({ call }) => !known.has(call.id)))
      this.#announcer.say(this.view.translate(strings, 'inboxArrived'));
    return (store.expectsNews && !store.fault ? EAGER_POLL_MS : POLL_MS) * Math.ceil(store.pages / 5);
  }

  /** The server says when a call has expired, so a card's own countdown decides nothing. */
  readonly #act = ({ call }: InboxItem, intent: Intent): void => {
    if (intent.type === 'reason') this.#store.setReason(call.id, intent.text);
    if (intent.type === 'cancel' && intent.cause === 'declined') void this.#decide(call.id, false);
    if (intent.type === 'confirm') void this.#decide(call.id, true, intent.revision);
  };

  async #decide(id: string, approved: boolean, revision?: number): Promise<void> {
    await this.#store.decide(id, approved, revision);
    await this.#poller.now();
  }

  readonly #refresh = async (): Promise<void> => {
    // A button that stands in place of the cards is about to go.
    if (this.renderRoot.querySelector('.blank:focus-within')) this.focus({ preventScroll: true });
    await this.#poller.now();
    const isInUse = this.renderRoot.querySelector('.queue:focus-within');
    this.#store.arrange(isInUse ? undefined : 'all', this.#stillness.focusedId);
  };

  readonly #more = async (event: Event): Promise<void> => {
    const store = this.#store;
    const { length } = store.queue;
    const button = event.currentTarget as Element;
    const hadFocus = button.matches(':focus');
    store.pages++;
    await this.#poller.now();
    await this.updateComplete;
    if (hadFocus && (button.matches(':focus') || !button.isConnected))
      this.renderRoot.querySelectorAll<HTMLElement>('.queue > li')[length]?.focus();
  };
}

declare global {
  interface HTMLElementTagNameMap {
    'approval-inbox': ApprovalInbox;
  }
}
