import { ContextProvider } from '@lit/context';
import type { ReactiveElement } from 'lit';
import { isOpen } from '../../conversation/confirmation.js';
import type { Intent } from '../../conversation/confirmation-reducer.js';
import { currentCard, pendingCard, type CardEntry } from '../../conversation/conversation.js';
import type { Session } from '../../conversation/session.js';
import type { ConfirmationSummary } from '../../conversation/summaries.js';
import { confirmationContext, type CardLink } from '../context.js';
import type { Inherited } from '../shared/widget-element.js';
import { decisionEvent } from '../tool-confirmation/events.js';

/** Ties a chat's cards to its session: those in the transcript by a property, and the host's own by the context. */
export class CardLinks {
  readonly #provider: ContextProvider<typeof confirmationContext>;
  /** A link stays the same object until its card changes, so that streaming text redraws no card. */
  readonly #links = new WeakMap<CardEntry, CardLink & { settings: Inherited }>();
  #hostCards = 0;
  #published?: unknown[];
  readonly #host: ReactiveElement;
  readonly #onDecision: () => void;
  readonly #drawNow: () => void;

  constructor(host: ReactiveElement, onDecision: () => void, drawNow: () => void) {
    this.#host = host;
    this.#onDecision = onDecision;
    this.#drawNow = drawNow;
    this.#provider = new ContextProvider(host, { context: confirmationContext });
  }

  /** The link for a card in the transcript, unless the host's own card is showing it. */
  inTranscript(session: Session, card: CardEntry, settings: Inherited): CardLink | undefined {
    return this.#hostCards && isOpen(card.confirmation) ? undefined : this.#linkOf(session, card, settings);
  }

  /** Updates the context. `summary` is read only if something in it may have changed. */
  publish(session: Session, settings: Inherited, resets: number, summary: () => ConfirmationSummary): void {
    const { conversation } = session.store;
    const card = pendingCard(conversation);
    const link = card && this.#linkOf(session, card, settings);
    const version = [link, conversation.id, resets];
    if (this.#published?.every((part, index) => part === version[index])) return;
    this.#published = version;

    const act = (intent: Intent): void => link?.act(intent);
    this.#provider.setValue({
      ...summary(),
      link,
      select: (key, selected) => act({ type: 'select', keys: [key], selected }),
      confirm: () => link && act({ type: 'confirm', revision: link.confirmation.revision }),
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

  #linkOf(session: Session, card: CardEntry, settings: Inherited): CardLink {
    const { conversation, running } = session.store;
    const { confirmation } = card;
    const live = confirmation.ungated ? card.id >= conversation.turnStart : card === currentCard(conversation);
    const busy = live && running;
    const known = this.#links.get(card);
    if (known?.settings === settings && known.busy === busy && known.live === live) return known;

    const id = `${conversation.id} ${card.id}`;
    const act = (intent: Intent, element?: Element): void => {
      if (session.store.conversation.id !== conversation.id) return;
      const hostCardHadFocus = this.#hostCards > 0 && !!this.#host.querySelector(':focus-within');
      void session.act(card.id, intent).then((decided) => {
        // A host may have removed its card while the decision was being claimed.
        if (decided) (element?.isConnected ? element : this.#host).dispatchEvent(decisionEvent(decided));
      });
      if (intent.type === 'confirm' || (intent.type === 'cancel' && intent.cause === 'declined')) this.#onDecision();
      // The next click may come before the next draw, and must meet the card as it is now.
      this.#drawNow();
      if (hostCardHadFocus && !pendingCard(session.store.conversation)) void this.#focusReceipt(id);
    };
    const link = { ...settings, settings, id, confirmation, busy, live, act };
    this.#links.set(card, link);
    return link;
  }

  async #focusReceipt(id: string): Promise<void> {
    const receipt = [...this.#host.renderRoot.querySelectorAll('tool-confirmation')].find(
      ({ chatLink }) => chatLink?.id === id,
    );
    await receipt?.updateComplete;
    receipt?.focus({ preventScroll: true });
  }
}
