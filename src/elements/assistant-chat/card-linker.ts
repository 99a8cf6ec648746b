import type { ReactiveElement } from 'lit';
import type { ChatSession } from '../../conversation/chat-session.js';
import { hasResult, slotOf } from '../../conversation/state/calls.js';
import type { Intent } from '../../conversation/state/card-reducer.js';
import { isOpen, type CallState, type CardState } from '../../conversation/state/card-state.js';
import { isBusy, shownConversation } from '../../conversation/state/chat-state.js';
import {
  cardsSinceMessage,
  currentCard,
  lastMessage,
  pendingCard,
  type CardEntry,
} from '../../conversation/state/conversation.js';
import { equal } from '../../model/json/json.js';
import { PHASES } from '../../model/request/status.js';
import type { CardLink } from '../context.js';
import type { InheritedSettings } from '../shared/localization.js';
import { decisionEvent } from '../tool-confirmation/decision-event.js';

const mayHaveRun = ({ status }: CallState): boolean =>
  PHASES[status] !== 'unapproved' && status !== 'blocked' && status !== 'skipped';

/** What a linker needs from its chat. */
export interface CardLinkerOptions {
  session(): ChatSession;
  /** Whether the host shows the waiting card in an element of its own. */
  hasHostCards(): boolean;
  settings(): InheritedSettings;
  /** The catalog, unchecked. */
  catalog(): unknown;
  /** The person has decided, or asked again. */
  onDecision(): void;
  drawNow(): void;
}

/** Makes the link by which a card gets its state, and sends its intents to the session. */
export class CardLinker {
  /** A link stays the same object until its card changes, so that streaming text redraws no card. */
  readonly #links = new WeakMap<CardEntry, CardLink & { settings: InheritedSettings; session: ChatSession }>();
  /** The `slot` of each of the host's children. */
  #filledSlots = new Set<string>();
  readonly #host: ReactiveElement;
  readonly #options: CardLinkerOptions;

  constructor(host: ReactiveElement, options: CardLinkerOptions) {
    this.#host = host;
    this.#options = options;
  }

  /** Notes which slots the host fills, before each draw. */
  readSlots(): void {
    this.#filledSlots = new Set([...this.#host.children].map(({ slot }) => slot));
  }

  /** The link for a card in the transcript, unless the host's own card is showing it. */
  inTranscript(card: CardEntry): CardLink | undefined {
    return this.#options.hasHostCards() && isOpen(card.confirmation) ? undefined : this.linkOf(card);
  }

  /** The slots that the host fills for a card. An empty one is not passed on, since it would hide the card's own view. */
  slotsOf({ confirmation }: CardEntry): [string, string][] {
    const fields = isOpen(confirmation) ? [...this.#filledSlots].filter((name) => name.startsWith('field-')) : [];
    return [
      ...fields.map((name): [string, string] => [name, name]),
      ...this.#drawnByHost(confirmation).map((row): [string, string] => [this.#slotOf(row), `result-${row.call.key}`]),
    ];
  }

  linkOf(card: CardEntry): CardLink {
    const session = this.#options.session();
    const settings = this.#options.settings();
    const { state } = session.store;
    const { conversation } = state;
    const { confirmation } = card;
    const live = confirmation.ungated ? card.id >= conversation.turnStart : card === currentCard(conversation);
    // An earlier card whose outcome is unknown has a button too.
    const busy = isBusy(state) && (live || confirmation.rows.some(({ status }) => status === 'unknown'));
    const chat = {
      onRecord: !!conversation.onRecord,
      hasMessage: live && !!lastMessage(conversation),
      hasRunCalls: live && cardsSinceMessage(conversation).some((each) => each.confirmation.rows.some(mayHaveRun)),
      hostResults: this.#drawnByHost(confirmation).map(({ call }) => call.key),
    };
    const known = this.#links.get(card);
    // A conversation that is opened again has its cards still, in another session.
    if (
      known?.session === session &&
      known.settings === settings &&
      known.busy === busy &&
      known.live === live &&
      equal(known.chat, chat)
    )
      return known;

    // When tabs merge, an entry's id can pass to another card.
    const id = `${conversation.id} ${card.id} ${confirmation.request.id}`;
    const act = (intent: Intent, element?: Element): void => {
      if (session.store.state.conversation.id !== conversation.id) return;
      const hostCardHadFocus = this.#options.hasHostCards() && !!this.#host.querySelector(':focus-within');
      void session.turns.act(card.id, intent).then((decided) => {
        // A host may have removed its card while the decision was being claimed.
        if (decided) (element?.isConnected ? element : this.#host).dispatchEvent(decisionEvent(decided));
      });
      if (
        intent.type === 'confirm' ||
        intent.type === 'ask-again' ||
        (intent.type === 'cancel' && intent.cause === 'declined')
      )
        this.#options.onDecision();
      // The next click may come before the next draw, and must meet the card as it is now.
      this.#options.drawNow();
      if (hostCardHadFocus && !pendingCard(session.store.state.conversation)) void this.#focusReceipt(id);
    };
    const given: CardLink['given'] = () => ({ catalog: this.#options.catalog(), request: session.givenRequest() });
    const link = { ...settings, settings, session, id, confirmation, busy, live, chat, given, act };
    this.#links.set(card, link);
    return link;
  }

  #slotOf(row: CallState): string {
    return slotOf(shownConversation(this.#options.session().store.state), row);
  }

  #drawnByHost({ rows }: CardState): CallState[] {
    return rows.filter((row) => hasResult(row) && this.#filledSlots.has(this.#slotOf(row)));
  }

  async #focusReceipt(id: string): Promise<void> {
    const receipt = [...this.#host.renderRoot.querySelectorAll('tool-confirmation')].find(
      ({ chatLink }) => chatLink?.id === id,
    );
    await receipt?.updateComplete;
    receipt?.focus({ preventScroll: true });
  }
}
