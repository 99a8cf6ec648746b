import { callRowsOf, callsOf, hasResult } from '../../conversation/state/calls.js';
import { isTurnRunning, shownConversation, type ChatState } from '../../conversation/state/chat-state.js';
import { chatEvent } from './events.js';

/**
 * Tells the host when `busy` and `calls` change. It compares states instead of following actions, since both also
 * change when another conversation or another user's session takes the place of this one.
 */
export class ChatWatcher {
  #wasRunning = false;
  #knownCalls: unknown[] = [];
  readonly #fire: (event: Event) => void;

  constructor(fire: (event: Event) => void) {
    this.#fire = fire;
  }

  checkTurn(state: ChatState): void {
    if (isTurnRunning(state) === this.#wasRunning) return;
    this.#wasRunning = !this.#wasRunning;
    this.#fire(chatEvent('assistant-turn', { phase: this.#wasRunning ? 'start' : 'end' }));
  }

  checkCalls(state: ChatState): void {
    const conversation = shownConversation(state);
    const known = this.#knownCalls;
    const facts = callRowsOf(conversation).flatMap(([row, slot]) => [
      slot,
      row.call.key,
      row.call.config,
      row.edits,
      row.status,
      hasResult(row) && (row.data ?? row.text),
    ]);
    if (facts.length === known.length && facts.every((fact, index) => fact === known[index])) return;
    this.#knownCalls = facts;
    this.#fire(chatEvent('assistant-calls', { calls: callsOf(conversation) }));
  }
}
