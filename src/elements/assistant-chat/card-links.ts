import { ContextProvider } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import type { Intent } from '../../conversation/state/card-reducer.js';
import { shownConversation } from '../../conversation/state/chat-state.js';
import { pendingCard, type Conversation } from '../../conversation/state/conversation.js';
import { summaryOf, type ConfirmationSummary } from '../../conversation/state/summaries.js';
import { confirmationContext, type CardLink } from '../context.js';
import { valuesUnderway } from '../tool-confirmation/values-underway.js';
import type { CardLinker, CardLinkerOptions } from './card-linker.js';
import { chatParts } from './chat-parts.js';
import type { ConversationController } from './conversation-controller.js';

type CardLinksOptions = Omit<CardLinkerOptions, 'session' | 'hasHostCards'> & { conversation: ConversationController };

/** Ties a chat's cards to its session: those in the transcript by a property, and the host's own by the context. */
export class CardLinks implements ReactiveController {
  readonly #provider: ContextProvider<typeof confirmationContext>;
  #linker?: CardLinker;
  #hostCards = 0;
  #published?: unknown[];
  /** Cards before this point no longer count in the summary. */
  #reset = { conversationId: '', entryId: 0 };
  readonly #host: ReactiveElement;
  readonly #options: CardLinksOptions;

  constructor(host: ReactiveElement, options: CardLinksOptions) {
    this.#host = host;
    this.#options = options;
    this.#provider = new ContextProvider(host, { context: confirmationContext });
    host.addController(this);
  }

  /** What waits for the person in a conversation, and what they last confirmed. */
  summary(conversation: Conversation): ConfirmationSummary {
    return summaryOf(conversation, conversation.id === this.#reset.conversationId ? this.#reset.entryId : 0);
  }

  /** Leaves the conversation's cards so far out of its summary. */
  resetSummary({ id, nextId }: Conversation): void {
    this.#reset = { conversationId: id, entryId: nextId };
    this.#host.requestUpdate();
  }

  /** What makes the links, once the chat has a session. */
  get linker(): CardLinker | undefined {
    const { conversation } = this.#options;
    if (conversation.dormant) return undefined;
    return (this.#linker ??= new chatParts.runtime.module!.CardLinker(this.#host, {
      ...this.#options,
      session: () => conversation.session,
      hasHostCards: () => this.#hostCards > 0,
    }));
  }

  /** The link for the card that waits, if one does. */
  get pending(): CardLink | undefined {
    const card = pendingCard(shownConversation(this.#options.conversation.state));
    return card && this.linker?.linkOf(card);
  }

  /** Updates the context, if something in it may have changed. */
  hostUpdate(): void {
    this.linker?.readSlots();
    const conversation = shownConversation(this.#options.conversation.state);
    const link = this.pending;
    const version = [link, conversation.id, this.#reset.entryId];
    if (this.#published?.every((part, index) => part === version[index])) return;
    this.#published = version;

    const act = (intent: Intent): void => link?.act(intent);
    this.#provider.setValue({
      ...this.summary(conversation),
      link,
      select: (key, selected) => act({ type: 'select', keys: [key], selected }),
      confirm: () => {
        if (link && !valuesUnderway.count) act({ type: 'confirm', revision: link.confirmation.revision });
      },
      cancel: (text) => {
        if (text) act({ type: 'reason', text });
        act({ type: 'cancel', cause: 'declined' });
      },
      showElsewhere: () => {
        this.#countHostCards(1);
        return () => this.#countHostCards(-1);
      },
    });
  }

  #countHostCards(change: number): void {
    this.#hostCards += change;
    this.#host.requestUpdate();
  }
}
