import { html, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { callsOf, type ChatCall } from '../../conversation/state/calls.js';
import { isBusy, isTurnRunning, shownConversation, type ChatState } from '../../conversation/state/chat-state.js';
import {
  isCard,
  pendingCard,
  type Conversation,
  type Entry,
  type Rating,
} from '../../conversation/state/conversation.js';
import { callsWithGrants } from '../../conversation/state/grants.js';
import { messageIdOf, transcriptOf, type TranscriptMessage } from '../../conversation/state/messages.js';
import { receiptsOf, type ConfirmationSummary, type Receipt } from '../../conversation/state/summaries.js';
import type { AttachedFile } from '../../model/files.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { AnswerContext } from '../answer/answer.js';
import { answerChunk } from '../answer/chunk.js';
import type { ProviderList } from '../answer/providers.js';
import type { CardLink } from '../context.js';
import type { GrantList } from '../grants/grant-list.js';
import { chunk } from '../shared/chunk.js';
import { SignIn } from '../shared/sign-in.js';
import { themeStyles } from '../shared/theme.styles.js';
import type { TypedListener } from '../shared/typed-listeners.js';
import { setValue, type SetValueResult, type ValuePath } from '../tool-confirmation/set-value.js';
import { chatStyles } from './assistant-chat.styles.js';
import { CardLinks } from './card-links.js';
import { chatParts } from './chat-parts.js';
import { ChatSettings } from './chat-settings.js';
import { Composer } from './composer.js';
import { ConfigurableChat } from './configurable-chat.js';
import { chatEvent, type AssistantChatEventMap } from './events.js';
import { FetchAhead } from './fetch-ahead.js';
import { HistoryLink } from './history-link.js';
import { Outbox } from './outbox.js';
import { renderPanel } from './panel.js';
import { ChatNotifier } from './chat-notifier.js';
import type { Scroller } from './scroller.js';
import { ConversationController } from './conversation-controller.js';
import { renderMessageList } from './message-list.js';
import { ViewMemory } from './view-memory.js';
import { ViewportFit } from './visual-viewport.js';
import type { Launcher } from './launcher.js';

const launcherChunk = chunk(() => import('./launcher.js'));
const grantListChunk = chunk(() => import('../grants/grant-list.js'));

/**
 * A chat with an assistant, in which the user confirms, edits or declines each tool call that needs it.
 *
 * @tag assistant-chat
 * @slot - Your own `<tool-confirmation>`, or other content to show at the end of the transcript.
 * @slot heading - Replaces the heading's text.
 * @slot avatar - A picture before the heading.
 * @slot launcher-icon - Replaces the icon on the closed launcher.
 * @slot greeting - Replaces the greeting.
 * @slot suggestions - Buttons that each send their own text, in place of `suggestions`.
 * @slot field-<key>-<path> - Your own control for one argument of a waiting call. It edits with `setValue`.
 * @slot result-<…> - Shown in place of a call's result. Each of `calls` gives its `slot`.
 * @fires {ToolConfirmEvent} confirm - The user confirmed at least one call.
 * @fires {ToolCancelEvent} cancel - A request was declined, expired or superseded.
 * @fires {CustomEvent<TranscriptMessage>} assistant-message - A message is complete.
 * @fires {CustomEvent<{id: string}>} assistant-conversation - Another conversation is open.
 * @fires {CustomEvent<PendingDetail>} assistant-pending - A card waits for the user.
 * @fires {CustomEvent<StatusDetail>} assistant-status - A call's status changed.
 * @fires {CustomEvent<{calls: ChatCall[]}>} assistant-calls - `calls` changed, or was restored.
 * @fires {CustomEvent<{phase: 'start' | 'end'}>} assistant-turn - A turn started or ended.
 * @fires {CustomEvent<{href: string}>} assistant-link - A link is about to open. Cancel this to open it yourself.
 * @fires {CustomEvent<NavigateDetail>} assistant-navigate - The user pressed a citation whose evidence has a `target`.
 * @fires {CustomEvent<{open: boolean}>} assistant-toggle - The user opened or closed the launcher's panel.
 * @fires {CustomEvent<FeedbackDetail>} assistant-feedback - The user rated an answer, or took a rating back.
 * @fires {CustomEvent<ErrorDetail>} assistant-error - An error is shown.
 * @cssprop --tc-z-index - The launcher's place in the stacking order. Without it, the launcher is in the top layer.
 * @csspart panel - The chat's frame.
 * @csspart header - The bar with the heading.
 * @csspart user-message - A message from the user.
 * @csspart assistant-message - A message from the assistant.
 * @csspart context - The chip that names the selection of a message.
 * @csspart answer - A cited answer.
 * @csspart evidence - A citation chip.
 * @csspart composer - The frame around the message field.
 * @csspart attach-button - The button that picks files.
 * @csspart attachment - The preview of a file that waits to be sent.
 * @csspart attachments - The files of a message from the user.
 * @csspart file - A file from the backend.
 * @csspart feedback-button - A thumb.
 * @csspart send-button - Send.
 * @csspart suggestion - A suggested prompt.
 * @csspart history - The list of conversations.
 * @csspart conversation - One conversation in that list.
 * @csspart launcher - The floating button.
 */
export class AssistantChat extends ConfigurableChat {
  static override styles = [themeStyles, chatStyles];

  declare addEventListener: TypedListener<AssistantChatEventMap>;
  declare removeEventListener: TypedListener<AssistantChatEventMap>;

  /** The id of the open conversation. Setting it opens that one, with its receipts and its waiting card. */
  @property({ attribute: 'conversation-id', noAccessor: true })
  get conversationId(): string | undefined {
    return this.#history.wish?.id ?? (this.hasUpdated ? this.#conversation.applySettings().conversation.id : undefined);
  }

  set conversationId(id: string | undefined) {
    this.#history.want(String(id ?? '').trim());
  }

  readonly #signIn = new SignIn(this);
  readonly #checked = new ChatSettings(this, this.#signIn, () => chatParts.runtime.module);
  readonly #notifier = new ChatNotifier(
    this,
    () => this.view,
    () => this.settings,
  );
  // Controllers update in this order, and the later ones read the conversation.
  readonly #conversation = new ConversationController(this, this.#checked, this.#notifier, this.modules);
  readonly #history = new HistoryLink(
    this,
    {
      settings: this.#checked,
      conversation: this.#conversation,
      onSwitch: () => {
        this.#memory.keepDraft();
        if (!this.#history.wish) this.#composer.release(true);
        this.#scroller?.toEnd();
      },
    },
    () => this.view,
  );
  readonly #cards = new CardLinks(this, {
    conversation: this.#conversation,
    settings: () => this.settings,
    catalog: () => this.catalog,
    onDecision: () => this.#scroller?.toEnd(),
    drawNow: () => this.performUpdate(),
  });
  readonly #outbox = new Outbox(this, {
    settings: this.#checked,
    conversation: this.#conversation,
    onProblem: (note) => this.#notifier.notify({ type: 'error', note }),
    onAttempt: () => this.#scroller?.toEnd(),
  });
  readonly #composer = new Composer(this, {
    isBusy: () => this.#isOccupied(this.#conversation.applySettings()),
    tray: () => this.#outbox.tray,
    prerequisite: () => this.#signIn.ask(),
    onSend: (text, files) => !!this.#outbox.trySend(text, files, (unsent) => this.#composer.putBack(unsent)),
    onStop: () => this.stop(),
  });
  readonly #memory = new ViewMemory(this, {
    settings: this.#checked,
    conversation: this.#conversation,
    composer: this.#composer,
    scroller: () => this.#scroller,
  });
  readonly #answers: AnswerContext = { pageContext: () => this.#checked.pageContext(), opened: new WeakMap() };
  #madeScroller?: Scroller;
  #launcher?: Launcher;
  #providers?: ProviderList;
  #grants?: GrantList;

  constructor() {
    super();
    this.addController(new ViewportFit(this));
    this.addController(new FetchAhead(this, this.#checked, this.#conversation));
  }

  /** The calls that wait for a decision, and those that were last confirmed. */
  get confirmation(): ConfirmationSummary {
    return this.#cards.summary(this.#shown());
  }

  /** One record for each call that the user was asked about in this conversation, oldest first. */
  get receipts(): Receipt[] {
    const { entries } = this.#shown();
    return entries.filter(isCard).flatMap(({ confirmation }) => receiptsOf(confirmation));
  }

  /** What the user and the assistant have said in this conversation, oldest first. */
  get messages(): TranscriptMessage[] {
    return transcriptOf(this.#shown(), answerChunk.module?.textOfAnswer);
  }

  /** Every call in this conversation, oldest first, whether or not the user was asked about it. */
  get calls(): ChatCall[] {
    return callsOf(this.#shown());
  }

  /** Whether a turn is running. */
  get busy(): boolean {
    return (
      this.hasUpdated && (isTurnRunning(this.#conversation.applySettings()) || !!this.#conversation.dormant?.sending)
    );
  }

  /** @internal */
  get pendingLink(): CardLink | undefined {
    if (!this.hasUpdated) return undefined;
    this.#conversation.applySettings();
    return this.#cards.pending;
  }

  /** Sends a message as the user, declining a pending card first. Resolves when the answer has ended. */
  async send(text: string, options: { files?: Iterable<Blob | AttachedFile> } = {}): Promise<void> {
    const picked = [...(options?.files ?? [])];
    await this.#whenSettled(() => this.#outbox.sendForHost(text, picked));
  }

  /** Stops the running answer. A confirmed call that has no result yet becomes `unknown`. */
  stop(): void {
    void this.#whenSettled(() => this.#conversation.withSession(({ turns }) => turns.stop()));
  }

  /** Starts again with an empty transcript. With `history` the last conversation is kept, and its card still waits. */
  newConversation(): void {
    this.#memory.keepDraft();
    void this.#whenSettled(() => {
      if (this.history) return this.#history.start();
      void this.#conversation.withSession(({ turns }) => turns.restart());
      this.#conversation.dormant?.drop();
    });
    this.#scroller?.toEnd();
  }

  /** Declines a pending card, and empties `confirmation`. */
  resetToolConfirmation(): void {
    this.#cards.resetSummary(this.#conversation.applySettings().conversation);
    void this.#conversation.withSession(({ turns }) => turns.declinePending());
  }

  /** Edits one argument of a waiting call, as the user could in its form. Where they could not, nothing changes. */
  setValue(key: string, path: ValuePath, value: unknown): Promise<SetValueResult> {
    const edit = (): Promise<SetValueResult> => setValue(() => this.pendingLink, key, path, value);
    // A stored card can be edited only once the runtime has loaded.
    return chatParts.runtime.module ? edit() : chatParts.runtime.load().then(edit, edit);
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
    // A controller that is made later than this would miss the update.
    void this.#scroller;
    // Whoever fetched the runtime, this chat needs its styles.
    if (chatParts.runtime.module) this.modules.use(chatParts.runtime);
    const launcher = this.#hasLauncher() ? this.modules.use(launcherChunk) : undefined;
    this.#launcher ??= launcher && new launcher.Launcher(this, () => this.#hasLauncher());
    const answers = this.showProviders ? this.modules.use(answerChunk) : undefined;
    this.#providers ??= answers && new answers.ProviderList(this, this.#checked);
    this.#outbox.prepare(this.modules);
    const grants =
      !this.#grants && callsWithGrants(this.#shown()).length ? this.modules.use(grantListChunk) : undefined;
    if (chatParts.runtime.module)
      this.#grants ??= grants && new grants.GrantList(this, this.#checked, () => this.#conversation.session);
  }

  protected override updated(): void {
    const { state } = this.#conversation;
    this.#notifier.reportProblems(this.settingProblems);
    if (!this.#isOccupied(state)) this.#composer.release(!!pendingCard(shownConversation(state)));
  }

  protected override render(): unknown {
    const { view } = this;
    const { state, dormant } = this.#conversation;
    const turns = dormant ? undefined : this.#conversation.session.turns;
    const hasLauncher = this.#hasLauncher();
    const { isOpening } = this.#history;
    const pending = pendingCard(shownConversation(state))?.confirmation;
    const messages = renderMessageList({
      view,
      state,
      scroller: this.#scroller,
      answers: this.#answers,
      sending: (dormant ?? state).sending,
      isLoading: !!dormant?.hasStored && !!state.conversation.entries.length && !this.modules.failed.length,
      greeting: this.greeting,
      suggestions: this.#checked.suggestions,
      linkOf: (card) => this.#cards.linker!.inTranscript(card),
      slotsOf: (card) => this.#cards.linker!.slotsOf(card),
      rate: this.feedback ? this.#rate : undefined,
      onSuggestion: (text) => {
        void this.send(text);
        this.focus();
      },
      retry: turns?.canRetry
        ? () => {
            this.focus();
            this.#scroller?.toEnd();
            void turns.retry();
          }
        : undefined,
    });
    const panel = renderPanel({
      view,
      heading: this.heading,
      hasLauncher,
      launcher: hasLauncher ? this.#launcher : undefined,
      waiting: pending ? pending.rows.length || 1 : 0,
      history: this.history ? this.#history.controller?.render(view) : undefined,
      isOpening,
      faults: this.renderFaults(),
      messages,
      composer: [
        this.#grants?.render(view),
        this.#composer.render(view, this.#isOccupied(state)),
        this.showProviders ? this.#providers?.render(view) : '',
      ],
      onNewConversation: () => this.newConversation(),
    });
    return html`<div class="root" dir=${this.direction} aria-busy=${this.awaitsLanguage}>
      ${panel}${this.#notifier.render()}
    </div>`;
  }

  /** It comes with the runtime. */
  get #scroller(): Scroller | undefined {
    const runtime = chatParts.runtime.module;
    const entries = (): Entry[] => shownConversation(this.#conversation.state).entries;
    return (this.#madeScroller ??= runtime && new runtime.Scroller(this, entries, this.#memory.save));
  }

  #shown(): Conversation {
    return shownConversation(this.#conversation.applySettings());
  }

  /** Whether the next message has to wait. */
  #isOccupied(state: ChatState): boolean {
    return isBusy(state) || this.#history.isOpening || !!this.#conversation.dormant?.sending;
  }

  #hasLauncher(): boolean {
    return this.#checked.mode === 'launcher';
  }

  readonly #rate = (entry: Entry, rating: Rating | null): void => {
    const { store } = this.#conversation.session;
    store.dispatch({ type: 'rate', entryId: entry.id, rating: rating ?? undefined });
    const messageId = messageIdOf(store.state.conversation, entry);
    this.dispatchEvent(chatEvent('assistant-feedback', { messageId, rating }));
  };

  /** A host may still be setting the endpoint and the user of a new chat, and those name its conversation. */
  #whenSettled(work: () => Promise<void> | void): Promise<void> | void {
    const waiting = this.#history.ready() ?? this.hydration() ?? (this.hasUpdated ? undefined : Promise.resolve());
    return waiting ? waiting.then(work) : work();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'assistant-chat': AssistantChat;
  }
}
