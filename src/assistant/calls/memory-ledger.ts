import type { Message } from '../../model/messages.js';
import { isActive } from '../../model/request/status.js';
import type { CallRecord, Ledger, Scope } from './ledger.js';

/** One conversation's part of a ledger. */
export interface LedgerSnapshot {
  calls: CallRecord[];
  messages: Message[];
}

/** A ledger that lasts as long as the page or the process. */
export class MemoryLedger implements Ledger {
  readonly #conversations = new Map<string, { calls: Map<string, CallRecord>; messages: Message[] }>();

  #of({ user, conversationId }: Scope): { calls: Map<string, CallRecord>; messages: Message[] } {
    const key = JSON.stringify([user, conversationId]);
    if (!this.#conversations.has(key)) this.#conversations.set(key, { calls: new Map(), messages: [] });
    return this.#conversations.get(key)!;
  }

  #list(test: (record: CallRecord) => boolean): CallRecord[] {
    return [...this.#conversations.values()].flatMap(({ calls }) => [...calls.values()].filter(test));
  }

  saveCall(record: CallRecord): Promise<boolean> {
    const { calls } = this.#of(record);
    const isNext = (calls.get(record.id)?.version ?? 0) === record.version - 1;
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
    const { messages } = this.#of(scope);
    const isNext = messages.length === position;
    if (isNext) messages.push(message);
    return Promise.resolve(isNext);
  }

  listMessages(scope: Scope): Promise<Message[]> {
    return Promise.resolve([...this.#of(scope).messages]);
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
