import type { ReactiveController, ReactiveElement } from 'lit';
import { isBusy } from '../../conversation/state/chat-state.js';
import { isCard, pendingCard } from '../../conversation/state/conversation.js';
import { markdownChunk } from '../markdown/chunk.js';
import { fetchAhead } from '../shared/chunk.js';
import { cardParts } from '../tool-confirmation/card-parts.js';
import { chunksFor, validationChunk } from '../tool-confirmation/chunks.js';
import { backendChunks } from './backend.js';
import { chatParts } from './chat-parts.js';
import type { ChatSettings } from './chat-settings.js';
import type { ConversationController } from './conversation-controller.js';

/**
 * Fetches what a turn will need, all at once and from the person's first key. Left to ask for themselves, the
 * transport, the card and its checks would each wait for the one before.
 */
export class FetchAhead implements ReactiveController {
  #conversationId?: string;
  readonly #host: ReactiveElement;
  readonly #settings: ChatSettings;
  readonly #conversation: ConversationController;

  constructor(host: ReactiveElement, settings: ChatSettings, conversation: ConversationController) {
    this.#host = host;
    this.#settings = settings;
    this.#conversation = conversation;
  }

  hostConnected(): void {
    this.#host.renderRoot.addEventListener('input', this.#fetchForTurn);
  }

  hostUpdate(): void {
    const { state, dormant } = this.#conversation;
    if (isBusy(state) || dormant?.sending) this.#fetchForTurn();
    // A stored conversation counts too, while the backend is still asked whose it is.
    const { id, entries } = state.conversation;
    if (!state.pristine) fetchAhead(...backendChunks(this.#settings));
    if (dormant && entries.some(({ type }) => type === 'assistant')) fetchAhead(markdownChunk);
    if (dormant && entries.some(isCard)) fetchAhead(cardParts.presenter);
    if (id !== this.#conversationId) {
      this.#conversationId = id;
      // A receipt that is drawn before its formats withholds an amount in cents. It needs no check.
      const calls = entries.filter(isCard).flatMap(({ confirmation }) => confirmation.rows.map(({ call }) => call));
      fetchAhead(...new Set(calls.flatMap(({ formats }) => chunksFor({ formats }))));
    }
    const card = pendingCard(state.conversation)?.confirmation;
    if (!card) return;
    const calls = [{ ui: card.request.ui }, ...card.rows.map(({ call }) => call)];
    fetchAhead(cardParts.presenter, ...new Set(calls.flatMap(chunksFor)));
  }

  readonly #fetchForTurn = (): void => {
    const settings = this.#settings;
    const { transport, pageTools } = settings.given;
    // Our server speaks AG-UI, and sends a schema with each call. So do page tools.
    const expectsSchemas = (!transport && settings.protocol === 'ag-ui') || pageTools?.length;
    fetchAhead(
      chatParts.runtime,
      ...backendChunks(settings),
      markdownChunk,
      cardParts.presenter,
      ...(expectsSchemas ? [validationChunk] : []),
      ...Object.values(settings.catalog ?? {}).flatMap(chunksFor),
    );
  };
}
