import type { InboxCall, InboxPage } from '../../model/inbox.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { isFinal } from '../../model/request/status.js';
import { isRefusal, textOfError } from '../../model/user-facing-error.js';
import type { InboxClient } from './client.js';
import { isWaitingItem, itemFor, type InboxItem } from './item.js';
import { localized } from './strings.js';

/** How long a decided card stays among those that wait, at the least. */
const LINGER_MS = 5000;

/** What the inbox knows, and its exchanges with the server. Only `arrange` adds, moves or removes a card. */
export class InboxStore {
  /** The last list that could be read, with all the pages that are shown. */
  latest?: InboxPage & { readAt: number };
  /** Why the last reading failed. */
  fault?: LocalizedText;
  pages = 1;

  #queue: string[] = [];
  #recent: string[] = [];
  #readings = 0;
  readonly #items = new Map<string, InboxItem>();
  readonly #client: Pick<InboxClient, 'page' | 'find' | 'decide'>;
  readonly #onChange: () => void;

  constructor(client: Pick<InboxClient, 'page' | 'find' | 'decide'>, onChange: () => void) {
    this.#client = client;
    this.#onChange = onChange;
  }

  /** The cards that wait, and those that were decided while they stood there. */
  get queue(): InboxItem[] {
    return this.#queue.map((id) => this.#items.get(id)!);
  }

  get recent(): InboxItem[] {
    return this.#recent.map((id) => this.#items.get(id)!);
  }

  /** All that wait, shown yet or not. */
  get waiting(): InboxItem[] {
    return [...this.#items.values()].filter(isWaitingItem);
  }

  /** A card in the queue is about to change, so the next reading should come soon. */
  get expectsNews(): boolean {
    return this.queue.some(({ call, delivery, isGone }) => !isGone && (call.resolution ? !isFinal(call) : delivery));
  }

  /** Reads the list again. Of readings that overlap, the one that started last counts. */
  async read(): Promise<void> {
    const reading = ++this.#readings;
    const doubted = this.queue.filter(({ delivery }) => delivery === 'lost').map(({ call }) => call.id);
    try {
      const list = await this.#readPages();
      const isSameUser = list.approver.id === this.latest?.approver.id;
      const missing = isSameUser ? this.#missingFrom(list) : [];
      const found = await Promise.all(missing.map((id) => this.#client.find(id)));
      if (reading !== this.#readings) return;
      if (!isSameUser) this.#forget();
      this.latest = { ...list, readAt: Date.now() };
      this.fault = undefined;
      for (const call of [...list.waiting, ...list.decided, ...found]) if (call) this.#take(call);
      for (const id of missing.filter((_, index) => !found[index]))
        this.#change(id, { isGone: true, closedAt: Date.now() });
      for (const id of doubted)
        if (this.#items.get(id)?.delivery === 'lost') this.#fail(id, localized('inboxNotArrived'));
      this.#dropUnlisted();
    } catch (error) {
      if (reading === this.#readings) this.fault = textOfError(error);
    }
    this.#onChange();
  }

  /**
   * Sends a decision. The card shows it only once the server has said what became of the call.
   * `revision` is that of the card which the person approved.
   */
  async decide(id: string, approved: boolean, revision?: number): Promise<void> {
    const item = this.#items.get(id);
    if (!item || !isWaitingItem(item) || item.delivery === 'sending') return;
    if (approved && revision !== item.card.revision) return;
    const reason = approved ? undefined : item.reason.trim() || undefined;
    const approver = this.latest?.approver.id;
    this.#change(id, { delivery: 'sending' });
    this.#onChange();
    try {
      const call = await this.#client.decide({ id, digest: item.call.digest, approved, reason });
      if (!this.#items.has(id)) return;
      const { type, by } = call.resolution ?? {};
      const isOwn = type === (approved ? 'approved' : 'declined') && by?.id === approver;
      this.#take(call);
      this.#change(id, { delivery: undefined, wasLate: !!type && !isOwn });
    } catch (error) {
      if (isRefusal(error)) this.#fail(id, textOfError(error));
      else this.#fail(id, localized('inboxLost'), 'lost');
    }
    this.#onChange();
  }

  setReason(id: string, reason: string): void {
    this.#change(id, { reason });
    this.#onChange();
  }

  /**
   * Adds new calls at the end of the queue, and renews the recent decisions, among which `keptRecent` stays.
   * With `clear`, it also puts the queue in order, and takes out the decided cards: those that have lingered, or all.
   */
  arrange(clear?: 'lingered' | 'all', keptRecent?: string): void {
    const { waiting = [], decided = [] } = this.latest ?? {};
    const before = this.#queue;
    const order = waiting.map(({ id }) => id).filter((id) => isWaitingItem(this.#items.get(id)!));
    const staysUntil = ({ closedAt = Infinity }: InboxItem): number => closedAt + (clear === 'all' ? 0 : LINGER_MS);
    const kept = clear ? this.queue.filter((item) => staysUntil(item) > Date.now()) : this.queue;
    const canSort = clear && kept.every(isWaitingItem);
    const keptIds = kept.map(({ call }) => call.id);
    this.#queue = [...new Set(canSort ? [...order, ...keptIds] : [...keptIds, ...order])];
    const recent = new Set([...decided.map(({ id }) => id), ...this.#recent.filter((id) => id === keptRecent)]);
    this.#recent = [...recent].filter((id) => !this.#queue.includes(id));
    // A card that has moved cannot be approved until it has been still for a moment.
    for (const [index, { call, card }] of this.queue.entries()) {
      if (before[index] !== call.id) this.#change(call.id, { card: { ...card, revision: card.revision + 1 } });
    }
    this.#onChange();
  }

  async #readPages(): Promise<InboxPage> {
    let list = await this.#client.page();
    for (let count = 1; count < this.pages && list.next; count++) {
      const { waiting, next } = await this.#client.page(list.next);
      list = { ...list, waiting: [...list.waiting, ...waiting], next };
    }
    return list;
  }

  /** The cards in the queue whose end is still to come, and of which the list says nothing. */
  #missingFrom({ waiting, decided }: InboxPage): string[] {
    const listed = new Set([...waiting, ...decided].map(({ id }) => id));
    return this.queue.flatMap(({ call, isGone }) => (isGone || isFinal(call) || listed.has(call.id) ? [] : call.id));
  }

  #take(call: InboxCall): void {
    this.#items.set(call.id, itemFor(call, this.#items.get(call.id)));
  }

  #change(id: string, change: Partial<InboxItem>): void {
    const item = this.#items.get(id);
    if (item) this.#items.set(id, { ...item, ...change });
  }

  #fail(id: string, error: LocalizedText, delivery?: 'lost'): void {
    const item = this.#items.get(id);
    this.#change(
      id,
      item && isWaitingItem(item) ? { delivery, card: { ...item.card, error } } : { delivery: undefined },
    );
  }

  #dropUnlisted(): void {
    const { waiting, decided } = this.latest!;
    const needed = new Set([...this.#queue, ...this.#recent, ...[...waiting, ...decided].map(({ id }) => id)]);
    for (const id of this.#items.keys()) if (!needed.has(id)) this.#items.delete(id);
  }

  /** Someone else has signed in, and sees nothing of the last person's. */
  #forget(): void {
    this.#items.clear();
    this.#queue = [];
    this.#recent = [];
  }
}
