import { callRowsOf, callsOf, hasResult, type ChatCall } from '../../conversation/state/calls.js';
import { isTurnRunning, shownConversation, type ChatState } from '../../conversation/state/chat-state.js';
import { startConversation, type Conversation } from '../../conversation/state/conversation.js';
import { chatEvent } from './events.js';

function factsOf(conversation: Conversation, from: number): unknown[] {
  return callRowsOf(conversation, from).flatMap(([row, slot]) => [
    slot,
    row.call.key,
    row.call.config,
    row.edits,
    row.status,
    hasResult(row) && (row.data ?? row.text),
  ]);
}

/** It passes over the entries that both start with. */
function haveCallsChanged(before: Conversation, after: Conversation): boolean {
  const differs = after.entries.findIndex((entry, index) => entry !== before.entries[index]);
  const shared = differs < 0 ? after.entries.length : differs;
  const from = before.id === after.id ? shared : 0;
  const [known, facts] = [factsOf(before, from), factsOf(after, from)];
  return facts.length !== known.length || facts.some((fact, index) => fact !== known[index]);
}

/**
 * Tells the host when `busy` and `calls` change. It compares states instead of following actions, since both also
 * change when another conversation or another user's session takes the place of this one.
 */
export class ChatWatcher {
  #wasRunning = false;
  #known = startConversation('');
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
    const [before, after] = [this.#known, shownConversation(state)];
    this.#known = after;
    if (!haveCallsChanged(before, after)) return;
    let calls: ChatCall[] | undefined;
    // The list is a deep copy of every call, so it is made only for a host that reads it.
    this.#fire(
      chatEvent('assistant-calls', {
        get calls() {
          return (calls ??= callsOf(after));
        },
      }),
    );
  }
}
