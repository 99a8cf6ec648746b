import type { Transport, Turn } from '../../model/transport.js';
import type { Conversation } from '../state/conversation.js';
import type { BackendOptions } from './connection.js';
import { WatchedTurn } from './watched-turn.js';

/** Asks a backend something about a conversation, apart from its turns. It sends no history, and saves no state. */
export function sideRequest<Answer>(
  backend: BackendOptions,
  { id: conversationId, transportState: state }: Conversation,
  request: (transport: Transport, turn: Turn) => Answer | Promise<Answer>,
  watched = new WatchedTurn(backend.silenceMs()),
): Promise<Answer> {
  const { signal, keepAlive } = watched;
  const turn = { conversationId, state, history: [], saveState() {}, signal, keepAlive };
  return watched.run(async () => request(await backend.transport(), turn));
}
