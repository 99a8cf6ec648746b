import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { Tool } from '../../assistant/tool.js';
import { isCard, pendingCard } from '../../conversation/conversation.js';
import { receiptsOf, summaryOf, type ConfirmationSummary, type Receipt } from '../../conversation/summaries.js';
import { isOversized } from '../../model/limits.js';
import type { Note } from '../../model/phrases.js';
import { noteOf, Problem } from '../../model/problem.js';
import type { Catalog } from '../../model/request.js';
import type { ChatMessage, Transport } from '../../model/transport.js';
import { note } from '../../model/words.js';
import { themeStyles } from '../shared/theme.styles.js';
import type { TypedListener } from '../shared/typed-listeners.js';
import { WidgetElement } from '../shared/widget-element.js';
import { chatStyles } from './assistant-chat.styles.js';
import { preloadTransport } from './backend.js';
import { CardLinks } from './card-links.js';
import { ChatSettings } from './chat-settings.js';
import { Composer } from './composer.js';
import type { AssistantChatEventMap } from './events.js';
import { Herald } from './herald.js';
import { icon } from './icons.js';
import { Scroller } from './scroller.js';
import { SessionController } from './session-controller.js';
import { renderTranscript } from './transcript.js';
import { words } from './words.js';

type HeaderMap = Record<string, string>;

/** A CMS often writes `="false"` for a switch that is off. */
const flag = {
  fromAttribute: (value: string | null): boolean => value !== null && !/^\s*(false|0|no|off)\s*$/i.test(value),
};

/**
 * A chat with an assistant, in which the person confirms, edits or declines each tool call that needs it.
 *
 * @tag assistant-chat
 * @slot - A `<tool-confirmation>` of the host's own, or anything else that belongs at the end of the transcript.
 * @fires {ToolConfirmEvent} confirm - The person confirmed at least one call.
 * @fires {ToolCancelEvent} cancel - A request was declined, expired or superseded.
 * @fires {CustomEvent<ChatMessage>} assistant-message - A message is complete.
 * @fires {CustomEvent<PendingDetail>} assistant-pending - A card waits for the person.
 * @fires {CustomEvent<StatusDetail>} assistant-status - A call's status changed.
 * @fires {CustomEvent<ErrorDetail>} assistant-error - An error is shown.
 * @csspart panel - The chat's frame.
 * @csspart header - The bar with the heading.
 * @csspart user-message - A message from the person.
 * @csspart assistant-message - A message from the assistant.
 * @csspart composer - The frame around the message field.
 * @csspart send-button - Send.
 */
export class AssistantChat extends WidgetElement {
  static override styles = [themeStyles, chatStyles];

  declare addEventListener: TypedListener<AssistantChatEventMap>;
  declare removeEventListener: TypedListener<AssistantChatEventMap>;

  /** The backend's protocol. The default is `ag-ui`. */
  @property() protocol?: 'ag-ui' | 'ai-sdk' | 'adk' | 'emissary';

  /** The route for `ag-ui` and `ai-sdk`, or the server's base URL for `adk` and `emissary`. */
  @property() endpoint?: string;

  /** ADK's app, or Emissary's assistant. */
  @property({ attribute: 'assistant-id' }) assistantId?: string;

  /** ADK's user. With any protocol, it keeps one user's stored conversation apart from another's. */
  @property({ attribute: 'user-id' }) userId?: string;

  /** Emissary's user. */
  @property({ attribute: 'user-email' }) userEmail?: string;

  /** Headers for each request: an object, JSON as an attribute, or a function that is called each time. */
  @property() headers?: HeaderMap | string | (() => HeaderMap | Promise<HeaderMap>);

  /** Whether requests carry cookies, as for `fetch`. */
  @property() credentials?: RequestCredentials;

  /** A transport to use in place of `protocol` and `endpoint`. */
  @property({ attribute: false }) transport?: Transport;

  /** The host's own titles, risks, schemas and cards, by tool name. An object, or JSON as an attribute or a child script. */
  @property() catalog?: Catalog | string;

  /** The host's word that its backend runs edited arguments. */
  @property({ attribute: 'backend-accepts-edits', converter: flag }) backendAcceptsEdits = false;

  /** Tools that run in the page. */
  @property({ attribute: false }) pageTools?: readonly Tool[];

  /** The host's current selection: JSON, or a function that returns it. It is copied when a message is sent. */
  @property({ attribute: 'page-context' }) pageContext?: unknown;

  /** Messages to show when nothing is stored. */
  @property({ attribute: 'initial-messages' }) initialMessages?: readonly ChatMessage[] | string;

  /** Where the conversation is kept. The default is `session`. */
  @property() persist?: 'session' | 'local' | 'none';

  /** How many seconds a backend may stay silent before the turn is given up. The default is 120. */
  @property({ attribute: 'silence-timeout' }) silenceTimeout?: number | string;

  /** Logs each change of state to the console. */
  @property({ converter: flag }) debug = false;

  private readonly checked = new ChatSettings(this);
  private readonly herald = new Herald(this, () => this.view);
  private readonly sessions = new SessionController(this, this.checked, (notice) => this.herald.tell(notice));
  private readonly cards = new CardLinks(this);
  private readonly scroller = new Scroller(this);
  private readonly composer = new Composer(this, {
    isBusy: () => this.sessions.current.store.running,
    onSend: (text) => !!this.trySend(text),
    onStop: () => this.stop(),
    onFocus: () => preloadTransport(this, this.checked),
  });

  /** Cards before this point no longer count in `confirmation`. */
  private reset = { conversationId: '', entryId: 0 };

  /** What waits for the person, and what they last confirmed. */
  get confirmation(): ConfirmationSummary {
    const { conversation } = this.sessions.current.store;
    return summaryOf(conversation, conversation.id === this.reset.conversationId ? this.reset.entryId : 0);
  }

  /** The record of each call that was put to the person in this conversation, oldest first. */
  get receipts(): Receipt[] {
    const { entries } = this.sessions.current.store.conversation;
    return entries.filter(isCard).flatMap(({ confirmation }) => receiptsOf(confirmation));
  }

  /** Sends a message as the person, declining a pending card first. Resolves when the answer has ended. */
  async send(text: string): Promise<void> {
    await this.trySend(text);
  }

  /** Stops the running answer. A confirmed call that has no result yet becomes `unknown`. */
  stop(): void {
    this.sessions.current.stop();
  }

  /** Starts again with an empty transcript. */
  newConversation(): void {
    this.sessions.current.restart();
    this.scroller.toEnd();
  }

  /** Declines a pending card, and empties `confirmation`. */
  resetToolConfirmation(): void {
    const session = this.sessions.current;
    const { id, nextId } = session.store.conversation;
    this.reset = { conversationId: id, entryId: nextId };
    session.declinePending();
    this.requestUpdate();
  }

  /** Moves focus to the message field. */
  override focus(options?: FocusOptions): void {
    this.composer.focus(options);
  }

  /** @internal */
  protected override get settingProblems(): Note[] {
    return [...super.settingProblems, ...this.checked.problems];
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const session = this.sessions.current;
    this.cards.publish(session, this.settings, this.reset.entryId, () => this.confirmation);
  }

  protected override updated(): void {
    const { running, conversation } = this.sessions.current.store;
    this.herald.tellOfSettings(this.settingProblems);
    if (!running) this.composer.release(!!pendingCard(conversation));
  }

  protected override render(): unknown {
    const { view } = this;
    const restart = view.say(words, 'newConversation');
    return html`<div class="root" dir=${this.direction}>
      <div class="panel" part="panel">
        <div class="bar" part="header">
          <h2>${view.say(words, 'chatHeading')}</h2>
          <button class="round" aria-label=${restart} title=${restart} @click=${this.newConversation}>
            ${icon('compose')}
          </button>
        </div>
        ${this.renderStage()} ${this.renderFaults()} ${this.composer.render(view)}
      </div>
      ${this.herald.render()}
    </div>`;
  }

  private renderStage(): unknown {
    const { view, scroller } = this;
    const session = this.sessions.current;
    const { conversation, running } = session.store;
    const { id, entries } = conversation;
    const first = scroller.firstIndex(entries.length);
    const last = entries.at(-1);
    const isStreaming = last?.type === 'assistant' && last.streamId !== undefined;
    const jump = view.say(words, 'jumpToLatest');
    const transcript = renderTranscript(id, entries.slice(first), {
      view,
      linkOf: (card) => this.cards.inTranscript(session, card, this.settings),
      retry: session.canRetry ? () => void (this.focus(), session.retry()) : undefined,
    });
    return html`<div class="stage">
      <div
        class="scroll"
        role="log"
        aria-live="off"
        tabindex="0"
        aria-label=${view.say(words, 'transcript')}
        @scroll=${scroller.onScroll}
        @click=${scroller.hold}
      >
        <div class="entries">
          ${first ? html`<button class="link small earlier" @click=${scroller.showEarlier}>${view.say(words, 'showEarlier')}</button>` : nothing}
          ${transcript}
          <slot></slot>
          ${running && !isStreaming ? html`<div class="working" role="img" aria-label=${view.say(words, 'working')}></div>` : nothing}
        </div>
      </div>
      ${scroller.following ? nothing : html`<button class="round jump" aria-label=${jump} title=${jump} @click=${this.jumpToLatest}>${icon('down')}</button>`}
    </div>`;
  }

  private jumpToLatest(): void {
    this.scroller.toEnd();
    this.renderRoot.querySelector<HTMLElement>('.scroll')!.focus();
  }

  /** Gives the running turn, or nothing if the text was not taken. */
  private trySend(text: string): Promise<void> | undefined {
    const session = this.sessions.current;
    try {
      if (typeof text !== 'string') throw new Problem(note('fieldInvalid', { field: 'text' }));
      if (isOversized(text)) throw new Problem(note('tooLarge', { field: 'text' }));
      if (!text.trim()) return undefined;
      return session.send(text.trim(), this.checked.pageContext());
    } catch (error) {
      session.showError(noteOf(error));
      return undefined;
    } finally {
      this.scroller.toEnd();
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'assistant-chat': AssistantChat;
  }
}
