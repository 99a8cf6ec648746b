import { html, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { Tool } from '../../assistant/tools/tool.js';
import { isBusy, shownConversation } from '../../conversation/state/chat-state.js';
import { isCard, pendingCard } from '../../conversation/state/conversation.js';
import { receiptsOf, summaryOf, type ConfirmationSummary, type Receipt } from '../../conversation/state/summaries.js';
import { isOversized } from '../../model/request/limits.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import type { Catalog } from '../../model/request/request.js';
import type { ChatMessage, Transport } from '../../model/transport.js';
import { localized } from '../../model/strings.js';
import { answerChunk } from '../answer/chunk.js';
import { themeStyles } from '../shared/theme.styles.js';
import type { TypedListener } from '../shared/typed-listeners.js';
import { WidgetElement } from '../shared/widget-element.js';
import { chatStyles } from './assistant-chat.styles.js';
import { CardLinks } from './card-links.js';
import { ChatSettings } from './chat-settings.js';
import { Composer } from './composer.js';
import type { AssistantChatEventMap } from './events.js';
import { renderPanel } from './panel.js';
import { ChatNotifier } from './chat-notifier.js';
import { Scroller } from './scroller.js';
import { ConversationController } from './conversation-controller.js';
import { renderMessageList } from './message-list.js';
import type { TranscriptView } from './transcript.js';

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
 * @slot heading - Replaces the heading's text.
 * @slot greeting - Replaces the greeting.
 * @slot suggestions - Buttons that each send their own text, in place of `suggestions`.
 * @fires {ToolConfirmEvent} confirm - The person confirmed at least one call.
 * @fires {ToolCancelEvent} cancel - A request was declined, expired or superseded.
 * @fires {CustomEvent<ChatMessage>} assistant-message - A message is complete.
 * @fires {CustomEvent<PendingDetail>} assistant-pending - A card waits for the person.
 * @fires {CustomEvent<StatusDetail>} assistant-status - A call's status changed.
 * @fires {CustomEvent<NavigateDetail>} assistant-navigate - The person pressed a chip whose evidence has a `target`.
 * @fires {CustomEvent<{open: boolean}>} assistant-toggle - The person opened or closed the launcher's panel.
 * @fires {CustomEvent<ErrorDetail>} assistant-error - An error is shown.
 * @cssprop --tc-z-index - The launcher's place in the stacking order.
 * @csspart panel - The chat's frame.
 * @csspart header - The bar with the heading.
 * @csspart user-message - A message from the person.
 * @csspart assistant-message - A message from the assistant.
 * @csspart context - The chip that names the selection of a message.
 * @csspart answer - A cited answer.
 * @csspart evidence - A citation chip.
 * @csspart composer - The frame around the message field.
 * @csspart send-button - Send.
 * @csspart suggestion - A suggested prompt.
 * @csspart launcher - The floating button.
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

  /** Shows which providers the assistant has, from `GET {endpoint}/providers` or the transport's `providers`. */
  @property({ attribute: 'show-providers', converter: flag }) showProviders = false;

  /** Messages to show when nothing is stored. */
  @property({ attribute: 'initial-messages' }) initialMessages?: readonly ChatMessage[] | string;

  /** Where the conversation is kept. The default is `session`. */
  @property() persist?: 'session' | 'local' | 'none';

  /** How many seconds a backend may stay silent before the turn is given up. The default is 120. */
  @property({ attribute: 'silence-timeout' }) silenceTimeout?: number | string;

  /** `launcher` puts the chat behind a floating button. The default is `inline`. */
  @property({ reflect: true }) mode?: 'inline' | 'launcher';

  /** Whether the launcher's panel is open. */
  @property({ converter: flag, type: Boolean, reflect: true }) open = false;

  /** The text at the top. */
  @property() heading?: string;

  /** What an empty chat says. It is not sent to the backend. */
  @property() greeting?: string;

  /** Prompts that an empty chat offers: a list, or as an attribute JSON or text separated by `|` or line breaks. */
  @property() suggestions?: readonly string[] | string;

  /** Logs each change of state to the console, and names what is misspelt in the catalog and in each request. */
  @property({ converter: flag }) debug = false;

  readonly #checked = new ChatSettings(this);
  readonly #notifier = new ChatNotifier(this, () => this.view);
  readonly #sessions = new ConversationController(this, this.#checked, this.#notifier);
  readonly #cards = new CardLinks(
    this,
    () => this.#scroller.toEnd(),
    () => this.performUpdate(),
  );
  readonly #scroller = new Scroller(this);
  readonly #composer = new Composer(this, {
    isBusy: () => isBusy(this.#sessions.sync().store.state),
    onSend: (text) => !!this.#trySend(text),
    onStop: () => this.stop(),
  });

  /** Cards before this point no longer count in `confirmation`. */
  #reset = { conversationId: '', entryId: 0 };

  /** What waits for the person, and what they last confirmed. */
  get confirmation(): ConfirmationSummary {
    const conversation = shownConversation(this.#sessions.sync().store.state);
    return summaryOf(conversation, conversation.id === this.#reset.conversationId ? this.#reset.entryId : 0);
  }

  /** The record of each call that was put to the person in this conversation, oldest first. */
  get receipts(): Receipt[] {
    const { entries } = shownConversation(this.#sessions.sync().store.state);
    return entries.filter(isCard).flatMap(({ confirmation }) => receiptsOf(confirmation));
  }

  /** Sends a message as the person, declining a pending card first. Resolves when the answer has ended. */
  async send(text: string): Promise<void> {
    await this.#whenSettled(() => this.#trySend(text));
  }

  /** Stops the running answer. A confirmed call that has no result yet becomes `unknown`. */
  stop(): void {
    void this.#whenSettled(() => this.#sessions.sync().turns.stop());
  }

  /** Starts again with an empty transcript. */
  newConversation(): void {
    void this.#whenSettled(() => this.#sessions.sync().turns.restart());
    this.#scroller.toEnd();
  }

  /** Declines a pending card, and empties `confirmation`. */
  resetToolConfirmation(): void {
    const session = this.#sessions.sync();
    const { id, nextId } = session.store.state.conversation;
    this.#reset = { conversationId: id, entryId: nextId };
    void session.turns.declinePending();
    this.requestUpdate();
  }

  /** Moves focus to the message field. */
  override focus(options?: FocusOptions): void {
    this.#composer.focus(options);
  }

  /** @internal */
  protected override get settingProblems(): LocalizedText[] {
    return [...super.settingProblems, ...this.#checked.problems];
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const session = this.#sessions.sync();
    this.#cards.publish(session, this.settings, this.#reset.entryId, () => this.confirmation);
  }

  protected override updated(): void {
    const { state } = this.#sessions.sync().store;
    this.#notifier.tellOfSettings(this.settingProblems);
    if (!isBusy(state)) this.#composer.release(!!pendingCard(shownConversation(state)));
  }

  protected override render(): unknown {
    const { view } = this;
    const scroller = this.#scroller;
    const checked = this.#checked;
    const session = this.#sessions.sync();
    const { suggestions } = checked;
    const linkOf: TranscriptView['linkOf'] = (card) => this.#cards.inTranscript(session, card, this.settings);
    const pending = pendingCard(shownConversation(session.store.state))?.confirmation;
    const frame = renderPanel(this, {
      view,
      launches: checked.mode === 'launcher',
      waiting: pending ? pending.rows.length || 1 : 0,
      faults: this.renderFaults(),
      stage: renderMessageList(this, { view, settings: checked, linkOf, session, scroller, suggestions }),
      composer: [
        this.#composer.render(view),
        this.showProviders ? view.use(answerChunk)?.renderProviders(this, checked, view) : '',
      ],
    });
    return html`<div class="root" dir=${this.direction} aria-busy=${this.awaitsLanguage}>
      ${frame}${this.#notifier.render()}
    </div>`;
  }

  /** A host may still be setting the endpoint and the user of a new chat, and those name its conversation. */
  #whenSettled(work: () => Promise<void> | void): Promise<void> | void {
    const waiting = this.hydration() ?? (this.hasUpdated ? undefined : Promise.resolve());
    return waiting ? waiting.then(work) : work();
  }

  /** Gives the running turn, or nothing if the text was not taken. */
  #trySend(text: string): Promise<void> | undefined {
    const session = this.#sessions.sync();
    try {
      if (typeof text !== 'string') throw new UserFacingError(localized('fieldInvalid', { field: 'text' }));
      if (isOversized(text)) throw new UserFacingError(localized('tooLarge', { field: 'text' }));
      if (!text.trim()) return undefined;
      return session.turns.send(text.trim(), this.#checked.pageContext());
    } catch (error) {
      session.store.dispatch({ type: 'error', reason: textOfError(error) });
      return undefined;
    } finally {
      this.#scroller.toEnd();
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'assistant-chat': AssistantChat;
  }
}
