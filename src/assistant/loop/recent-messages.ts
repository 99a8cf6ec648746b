// Reads only as much of a conversation as is needed, so that a turn costs no more as that grows.
import type { Incoming, Message } from '../../model/messages.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { Ledger, MessageRange, MessageSlice, Scope } from '../calls/ledger.js';
import { canIndex, indexedVersions } from '../plans/plan-index.js';
import { versionsOf } from '../plans/plan.js';
import { localized } from '../shared/strings.js';
import { positionOfMessage } from './incoming.js';

export const isFromUser = ({ role }: Message): boolean => role === 'user';

type RangedLedger = Ledger & Required<Pick<Ledger, 'sliceMessages' | 'findUserMessage'>>;

const isRanged = (ledger: Ledger): ledger is RangedLedger => !!ledger.sliceMessages && !!ledger.findUserMessage;

/** The person's message with an id and all that follows it. If there is no such message, there are none. */
export async function messagesSince(ledger: Ledger, scope: Scope, messageId: string): Promise<Message[]> {
  let messages: Message[];
  if (isRanged(ledger)) {
    const from = await ledger.findUserMessage(scope, messageId);
    messages = from === undefined ? [] : (await ledger.sliceMessages(scope, { from })).messages;
  } else messages = await ledger.listMessages(scope);
  const index = messages.findIndex((message) => message.role === 'user' && message.id === messageId);
  return index < 0 ? [] : messages.slice(index);
}

/** The end of a conversation, as one exchange knows it. It reaches further back on demand. */
export class RecentMessages {
  /** Reaching back adds to its front, which moves every index. */
  readonly list: Message[];
  #start: number;
  #earlier?: Promise<MessageSlice>;
  readonly #ledger: Ledger;
  readonly #scope: Scope;

  private constructor(ledger: Ledger, scope: Scope, { start, messages }: MessageSlice) {
    this.#ledger = ledger;
    this.#scope = scope;
    this.#start = start;
    this.list = messages;
  }

  /** Reads the latest `count` messages, or all of them where the ledger cannot give a part. */
  static async read(ledger: Ledger, scope: Scope, count: number): Promise<RecentMessages> {
    const slice =
      count < Infinity && isRanged(ledger)
        ? await ledger.sliceMessages(scope, { last: count })
        : { start: 0, messages: await ledger.listMessages(scope) };
    return new RecentMessages(ledger, scope, slice);
  }

  /** The position in the ledger of the first in the list. */
  get start(): number {
    return this.#start;
  }

  /** Reaches back until the list passes a test, or is the whole conversation. */
  async reachUntil(isEnough: (list: readonly Message[]) => boolean): Promise<void> {
    for (let last = 1; this.#start > 0 && !isEnough(this.list); last *= 4) await this.#reach({ last });
  }

  /** Reaches back to the person's message with an id, if there is one. */
  async reachMessage(id: string): Promise<void> {
    const from = this.#start > 0 ? await this.#ledger.findUserMessage!(this.#scope, id) : undefined;
    if (from !== undefined && from < this.#start) await this.#reach({ from });
  }

  /** Reaches back to a message that came with a decision. One that is not on record under its id is sought by its words. */
  async reachIncoming(message: Incoming): Promise<void> {
    await this.reachMessage(message.id);
    await this.reachUntil((list) => positionOfMessage(list, message) >= 0);
  }

  /** The index of the latest reply that passes a test, or -1. The message that it answers is then at hand too. */
  async findReply(isIt: (reply: Message & { role: 'assistant' }) => boolean): Promise<number> {
    const find = (): number => this.list.findLastIndex((message) => message.role === 'assistant' && isIt(message));
    await this.reachUntil((list) => list.slice(0, find() + 1).some(isFromUser));
    return find();
  }

  /** The messages that proposed a plan, however long ago. The list stays as it is. */
  readonly versionsOf = async (planId: string): Promise<readonly Message[]> =>
    this.#start > 0 && canIndex(this.#ledger)
      ? indexedVersions(this.#ledger, this.#scope, planId, this.#start + this.list.length)
      : versionsOf(await this.all(), planId);

  /** The whole conversation. The list stays as it is. */
  async all(): Promise<readonly Message[]> {
    if (this.#start === 0) return this.list;
    const { messages } = await (this.#earlier ??= this.#ledger.sliceMessages!(this.#scope, { before: this.#start }));
    return [...messages.slice(0, this.#start), ...this.list];
  }

  /** Stores a message at the end, unless another exchange has taken that position. */
  async add(message: Message): Promise<boolean> {
    const won = await this.#ledger.saveMessage(this.#scope, this.#start + this.list.length, message);
    if (won) this.list.push(message);
    return won;
  }

  /** Reads what other exchanges have added. Gives the first such message. */
  async catchUp(): Promise<Message | undefined> {
    const from = this.#start + this.list.length;
    const added =
      this.#start > 0
        ? (await this.#ledger.sliceMessages!(this.#scope, { from })).messages
        : (await this.#ledger.listMessages(this.#scope)).slice(from);
    for (const message of added) this.list.push(message);
    return added[0];
  }

  async #reach(range: MessageRange): Promise<void> {
    const { start, messages } = await this.#ledger.sliceMessages!(this.#scope, { ...range, before: this.#start });
    // The conversation has been deleted meanwhile.
    if (!messages.length) throw new UserFacingError(localized('runRecordGone'));
    for (const message of [...messages, ...this.list.splice(0)]) this.list.push(message);
    this.#start = start;
  }
}
