import type { Message } from '../../model/messages.js';
import { isActive, isWaiting } from '../../model/request/status.js';
import type {
  CallRecord,
  ConversationFilter,
  ConversationRecord,
  Ledger,
  MessageRange,
  MessageSlice,
  Scope,
  Standing,
  StateRecord,
} from './ledger.js';

const TITLE_LENGTH = 200;

/** One conversation's part of a ledger. */
export interface LedgerSnapshot {
  calls: CallRecord[];
  messages: Message[];
}

interface Kept extends Scope {
  calls: Map<string, CallRecord>;
  messages: Message[];
  states: Map<string, StateRecord>;
  updatedAt: number;
  deleted?: boolean;
}

type Position = Pick<ConversationRecord, 'updatedAt' | 'id'>;

const newestFirst = (a: Position, b: Position): number =>
  b.updatedAt - a.updatedAt || Number(a.id < b.id) - Number(a.id > b.id);

function summaryOf({ conversationId: id, calls, messages, updatedAt }: Kept): ConversationRecord {
  const first = messages.find((message) => message.role === 'user');
  const title = (first?.text || first?.files?.[0]?.name)?.slice(0, TITLE_LENGTH);
  const waits = (call: CallRecord): boolean =>
    isWaiting(call) && !call.inPage && (call.deadline ?? Infinity) > Date.now();
  return { id, ...(title && { title }), updatedAt, waiting: [...calls.values()].some(waits) };
}

/** A ledger that lasts as long as the page or the process. */
export class MemoryLedger implements Ledger {
  readonly #conversations = new Map<string, Kept>();

  #of({ user, conversationId }: Scope): Kept {
    const key = JSON.stringify([user, conversationId]);
    if (!this.#conversations.has(key))
      this.#conversations.set(key, {
        user,
        conversationId,
        calls: new Map(),
        messages: [],
        states: new Map(),
        updatedAt: 0,
      });
    return this.#conversations.get(key)!;
  }

  #list(test: (record: CallRecord) => boolean): CallRecord[] {
    return [...this.#conversations.values()].flatMap(({ calls }) => [...calls.values()].filter(test));
  }

  saveCall(record: CallRecord): Promise<boolean> {
    const { calls, deleted } = this.#of(record);
    const isNext = (calls.get(record.id)?.version ?? 0) === record.version - 1 && (!deleted || calls.has(record.id));
    if (isNext) calls.set(record.id, record);
    return Promise.resolve(isNext);
  }

  findCall(scope: Scope, id: string): Promise<CallRecord | undefined> {
    return Promise.resolve(this.#of(scope).calls.get(id));
  }

  listCalls({ user, conversationId }: { user: string; conversationId?: string }): Promise<CallRecord[]> {
    const found = this.#list(
      (call) => call.user === user && call.conversationId === (conversationId ?? call.conversationId),
    );
    return Promise.resolve(found.sort((a, b) => Date.parse(a.trail[0]!.at) - Date.parse(b.trail[0]!.at)));
  }

  listOverdue(time: number, limit: number): Promise<CallRecord[]> {
    return Promise.resolve(this.#list(({ deadline = Infinity }) => deadline <= time).slice(0, limit));
  }

  saveMessage(scope: Scope, position: number, message: Message): Promise<boolean> {
    const kept = this.#of(scope);
    if (kept.messages.length !== position || kept.deleted) return Promise.resolve(false);
    kept.messages.push(message);
    kept.updatedAt = Date.now();
    return Promise.resolve(true);
  }

  listMessages(scope: Scope): Promise<Message[]> {
    return Promise.resolve([...this.#of(scope).messages]);
  }

  sliceMessages(scope: Scope, { from = 0, before = Infinity, last = Infinity }: MessageRange): Promise<MessageSlice> {
    const all = this.#of(scope).messages;
    const start = Math.max(from, Math.min(before, all.length) - last);
    const messages = all.slice(start, before);
    return Promise.resolve({ start: messages.length ? start : 0, messages });
  }

  findUserMessage(scope: Scope, id: string): Promise<number | undefined> {
    const position = this.#of(scope).messages.findIndex((message) => message.role === 'user' && message.id === id);
    return Promise.resolve(position < 0 ? undefined : position);
  }

  standingOf(scope: Scope): Promise<Standing> {
    const { deleted, messages } = this.#of(scope);
    return Promise.resolve(deleted ? 'erased' : messages.length ? 'own' : 'new');
  }

  listConversations({ user, limit, before, waiting }: ConversationFilter): Promise<ConversationRecord[]> {
    const found = [...this.#conversations.values()]
      .filter((kept) => kept.user === user && kept.messages.length)
      .map(summaryOf)
      .filter((each) => (each.waiting || !waiting) && (!before || newestFirst(before, each) < 0));
    return Promise.resolve(found.sort(newestFirst).slice(0, limit));
  }

  deleteConversation(scope: Scope): Promise<boolean> {
    const kept = this.#of(scope);
    const isThere = kept.messages.splice(0).length > 0;
    kept.deleted ||= isThere;
    if (isThere) kept.states.clear();
    return Promise.resolve(isThere);
  }

  findState(scope: Scope, key: string): Promise<StateRecord | undefined> {
    return Promise.resolve(this.#of(scope).states.get(key));
  }

  saveState(scope: Scope, key: string, state: StateRecord): Promise<boolean> {
    const { states, deleted } = this.#of(scope);
    const isNext = (states.get(key)?.version ?? 0) === state.version - 1 && !deleted;
    if (isNext) states.set(key, state);
    return Promise.resolve(isNext);
  }

  snapshot(scope: Scope): LedgerSnapshot {
    const { calls, messages } = this.#of(scope);
    return { calls: [...calls.values()], messages: [...messages] };
  }

  /** Adds what a snapshot knows beyond this ledger. It never takes a call back to an earlier state. */
  restore(scope: Scope, snapshot: LedgerSnapshot): void {
    const { calls, messages } = this.#of(scope);
    for (const message of snapshot.messages.slice(messages.length)) messages.push(message);
    for (const call of snapshot.calls) {
      if (call.version <= (calls.get(call.id)?.version ?? 0)) continue;
      // Whatever was working on it is not in this page, so there is no result to wait for.
      calls.set(call.id, isActive(call) ? { ...call, deadline: 0 } : call);
    }
  }
}
