import { html, nothing, type ReactiveElement } from 'lit';
import type { ConversationHistory } from '../../conversation/history/conversation-history.js';
import type { RenderContext } from '../shared/render-context.js';
import { HistoryList } from './history-list.js';
import { renderList } from './list-view.js';
import { strings } from './strings.js';

const clock = html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
  <path d="M5 12a7 7 0 1 0 2.1-5L5 9m0-3.5V9h3.5M12 8.5V12l2.5 1.5" />
</svg>`;

/** Where each key leads among the conversations, from an index and their count. */
const MOVES: Record<string, (index: number, count: number) => number> = {
  ArrowDown: (index) => index + 1,
  ArrowUp: (index) => index - 1,
  Home: () => 0,
  End: (_, count) => count - 1,
};

/** The button that opens a chat's list of conversations, and the keys and focus that go with that list. */
export class ListPanel {
  #list?: HistoryList;
  readonly #host: ReactiveElement;
  readonly #history: () => ConversationHistory;

  constructor(host: ReactiveElement, history: () => ConversationHistory) {
    this.#host = host;
    this.#history = history;
  }

  get isOpen(): boolean {
    return !!this.#list;
  }

  /** Focus that was in the list goes to its button. */
  close(): void {
    if (!this.#list) return;
    if (this.#find('.history:focus-within')) this.#find('.bar [aria-expanded]')?.focus();
    this.#list = undefined;
    this.#host.requestUpdate();
  }

  /** Starts the list afresh, if it is open. */
  reload(): void {
    if (this.#list) void this.#show();
  }

  renderButton(view: RenderContext): unknown {
    const label = view.translate(strings, 'historyHeading');
    return html`<button
      class="round"
      data-testid="history-button"
      aria-label=${label}
      title=${label}
      aria-expanded=${this.isOpen}
      aria-controls=${this.isOpen ? 'history' : nothing}
      @click=${() => (this.isOpen ? this.close() : void this.#show().then(() => this.#focus('.history')))}
    >
      ${clock}
    </button>`;
  }

  render(view: RenderContext, openId: string): unknown {
    const list = this.#list;
    if (!list) return nothing;
    return renderList({
      view,
      list,
      openId,
      onKey: (event) => this.#onKey(list, event),
      onOpen: (id) => void this.#open(list, id),
      onAsk: (id) => this.#ask(list, id),
      onDelete: (id) => void this.#delete(list, id),
      onMore: () => void this.#more(list),
    });
  }

  #show(): Promise<unknown> {
    this.#list = new HistoryList(this.#history(), () => this.#host.requestUpdate());
    void this.#list.load();
    return this.#host.updateComplete;
  }

  async #open(list: HistoryList, id: string): Promise<void> {
    if (!(await list.open(id)) || list.busyId !== undefined || list !== this.#list) return;
    this.close();
    // The transcript, and never a card: opening must not put Confirm under the next key.
    await this.#focus('.scroll');
  }

  #ask(list: HistoryList, id?: string): void {
    if (id === undefined) this.#find('.history [aria-expanded="true"]')?.focus();
    list.ask(id);
    if (id !== undefined)
      void this.#focus('.history .keep').then(() => this.#find('.question')?.scrollIntoView({ block: 'nearest' }));
  }

  async #delete(list: HistoryList, id: string): Promise<void> {
    const index = list.conversations.findIndex((each) => each.id === id);
    if (list.busyId !== id && (await list.delete(id))) await this.#focusConversation(index);
  }

  /** The button goes away, so focus waits on the list for the first of the conversations that it brings. */
  async #more(list: HistoryList): Promise<void> {
    const { length } = list.conversations;
    this.#find('.history')?.focus({ preventScroll: true });
    await list.load();
    if (this.#find('.history:focus')) await this.#focusConversation(length);
  }

  #onKey(list: HistoryList, event: KeyboardEvent): void {
    if (event.key === 'Escape') {
      event.preventDefault();
      event.stopPropagation();
      return list.askedId === undefined || !this.#find('.question') ? this.close() : this.#ask(list);
    }
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    const buttons = this.#conversationButtons;
    const index = buttons.findIndex(({ parentElement }) => parentElement!.matches(':focus-within'));
    buttons[move(index, buttons.length)]?.focus();
  }

  get #conversationButtons(): HTMLElement[] {
    return [...this.#host.renderRoot.querySelectorAll<HTMLElement>('.history .pick')];
  }

  async #focusConversation(index: number): Promise<void> {
    await this.#host.updateComplete;
    const buttons = this.#conversationButtons;
    (buttons[index] ?? buttons.at(-1) ?? this.#find('.history'))?.focus();
  }

  async #focus(selector: string): Promise<void> {
    await this.#host.updateComplete;
    this.#find(selector)?.focus();
  }

  #find(selector: string): HTMLElement | null {
    return this.#host.renderRoot.querySelector(selector);
  }
}
