import type { Json, JsonObject } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { Message, ToolResultBlock } from '../../model/messages.js';
import type { CallStatus, Report } from '../../model/request/decision.js';
import type { ToolCall, ToolPresentation } from '../../model/request/request.js';
import type { Answered, StoredQuestion } from '../tools/stored-question.js';
import type { Confirmation } from '../tools/tool.js';

/** One person's conversation. Nothing in a ledger is found without its user. */
export interface Scope {
  user: string;
  conversationId: string;
}

/** Someone who decides another person's call. */
export interface Approver {
  id: string;
  name?: string;
}

/** A call's wait for a second approver. */
export interface ApprovalRecord {
  /** Someone with any of these roles decides. */
  by: string[];
  /** When the person confirmed, as an ISO 8601 time. */
  since: string;
  /** The person who asked, as of then. Their id is the record's `user`. */
  asker: { name?: string; roles: string[] };
  /** The approver's card, made from the final arguments. Those are the record's `args`. */
  card: Omit<ToolCall, 'config'>;
  decision?: { approved: boolean; by: Approver; at: string; reason?: string };
  /** The person who asked took it back, or deleted its conversation. */
  withdrawn?: boolean;
  /** A later turn has told its client how the call ended. @internal */
  told?: boolean;
}

/** What an operator found out about a call that was `unknown`. */
export interface Settlement {
  /** `failed` says that it took no effect, so that it can be tried again. */
  status: 'succeeded' | 'failed';
  /** The operator. */
  by: string;
  note?: string;
  /** An ISO 8601 time. */
  at: string;
}

/** All that is known of one call. */
export interface CallRecord extends Scope {
  id: string;
  /** Starts at 1, and rises by 1 with each write. */
  version: number;
  name: string;
  /** The hash of an MCP tool's definition when the call was proposed. */
  toolHash?: string;
  /** The arguments as the model gave them. */
  proposed: JsonObject;
  /** The arguments with the person's edits: what runs. */
  args: JsonObject;
  status: CallStatus;
  /** Each status that the call has had, with its ISO 8601 time. */
  trail: { status: CallStatus; at: string }[];
  /** When a waiting or awaiting call expires, or a queued or running one is given up for lost. Milliseconds since the epoch. */
  deadline?: number;
  /** Which of its batch's requests last asked about it, counted from 1. */
  round?: number;
  /** Its own card offered "Don't ask again". */
  grantable?: boolean;
  /** It started without a card, under the grant that the person gave on this other call. */
  grantedBy?: string;
  /** The card that the person was shown. */
  ui?: ToolPresentation['ui'];
  /** What its handler asked, and the answer. */
  question?: StoredQuestion;
  confirmation?: Confirmation;
  /** What the person answered to each `call.ask`. */
  answers?: Answered[];
  /** The round in which the person typed the secrets that are masked in `args`. */
  typedIn?: number;
  /** Why the person declined. */
  reason?: string;
  /** Set from the time that it awaits a second approver. */
  approval?: ApprovalRecord;
  /** It takes the place of this other call, whose handler stopped at a question after its approval. */
  follows?: string;
  /** Someone else's agent ran it without the pause that its rule expects, or though it was not approved. */
  ranUnasked?: true;
  /** Its handler caught its own `requestConfirmation` and went on, so it may have taken effect whatever the answer. */
  wentOn?: true;
  /** It runs in the page, which reports its result. */
  inPage?: boolean;
  /** The id that its handler gets, which may be an earlier call's, and the context with which a plan's step started. */
  ranAs?: { id: string; context?: Json };
  /** How many steps of its plan had succeeded by then. */
  place?: number;
  /** It stays on record if the handler's own result then replaces the status. */
  settlement?: Settlement;
  output?: Json;
  /** What the person was told at the end. */
  display?: Pick<Report, 'text' | 'ui' | 'prose'> & { notes?: LocalizedText[] };
  /** What the model was told at the end. */
  result?: ToolResultBlock;
}

/** What a ledger knows of a user's conversation. `foreign` says that only other users have had one with its id. */
export type Standing = 'new' | 'own' | 'foreign' | 'erased';

/** The conversations that meet all that is given here. */
export interface Erasure {
  user?: string;
  conversationId?: string;
  /** Nothing was written to them at or after this time. */
  before?: Date;
}

/** A conversation that has messages, as a list shows it. */
export interface ConversationRecord {
  id: string;
  /** The start of the user's first message, or the name of its first file. */
  title?: string;
  /** When its latest message was stored, in milliseconds since the epoch. */
  updatedAt: number;
  /** It has a call that waits for the user, and is not overdue. */
  waiting: boolean;
}

/** A page of a user's conversations. */
export interface ConversationFilter {
  user: string;
  limit: number;
  /** The last of the page before. */
  before?: Pick<ConversationRecord, 'updatedAt' | 'id'>;
  /** Leaves out those in which nothing waits. */
  waiting?: boolean;
}

/** What a conversation keeps under a key, beside its calls and messages. */
export interface StateRecord {
  /** Starts at 1, and rises by 1 with each write. */
  version: number;
  value: Json;
}

/** The messages at the positions `from` and later, and before `before`. Of those, only the `last` so many. */
export interface MessageRange {
  from?: number;
  before?: number;
  last?: number;
}

/** Messages in their order, with the position of the first. That is 0 where there are none. */
export interface MessageSlice {
  start: number;
  messages: Message[];
}

/** A place in a list of the calls that await, or awaited, a role. */
export interface InboxFilter {
  /** A call is listed once if it is for any of them. */
  roles: readonly string[];
  limit: number;
  /** The cursor of the last entry of the page before. It holds when that call has moved on, or is erased. */
  after?: string;
}

export interface InboxEntry {
  record: CallRecord;
  cursor: string;
}

/** What the webhook hears of a call that needs approval. */
export interface Notice {
  type: 'call.awaiting' | 'call.ended';
  timestamp: string;
  data: Scope & {
    callId: string;
    tool: string;
    status: CallStatus;
    roles: string[];
    expiresAt?: string;
    decidedBy?: string;
  };
}

export interface ClaimedNotice {
  /** The same for each attempt. */
  id: string;
  /** Counted from 1, with this one. */
  attempts: number;
  notice: Notice;
}

/**
 * Stores calls and conversations. Its writes are atomic and conditional: of several writers at once, exactly one
 * gets `true`. That is all that running once rests on.
 */
export interface Ledger {
  /** Stores version 1 of a call that is not there, or version n in place of n - 1. */
  saveCall(record: CallRecord): Promise<boolean>;
  findCall(scope: Scope, id: string): Promise<CallRecord | undefined>;
  /** A user's calls, oldest first. */
  listCalls(filter: { user: string; conversationId?: string }): Promise<CallRecord[]>;
  /** Up to `limit` calls, of any user, whose deadline is not after `time`. */
  listOverdue(time: number, limit: number): Promise<CallRecord[]>;
  /** Stores a message at a position, counted from 0, unless one is there. */
  saveMessage(scope: Scope, position: number, message: Message): Promise<boolean>;
  listMessages(scope: Scope): Promise<Message[]>;
  /** Without both this and `findUserMessage`, every turn reads the whole conversation. */
  sliceMessages?(scope: Scope, range: MessageRange): Promise<MessageSlice>;
  /** The position of the user's first message with this id. */
  findUserMessage?(scope: Scope, id: string): Promise<number | undefined>;
  /** Without it, a client's history starts any conversation that has no messages. */
  standingOf?(scope: Scope): Promise<Standing>;
  /**
   * Deletes conversations, all or none. From then on their standing is `erased`, and no write to them is stored.
   * Gives false, and deletes nothing, while one has a call that is queued or running and not overdue.
   */
  erase?(erasure: Erasure): Promise<boolean>;
  /** Newest first: by `updatedAt` and then by `id`, both falling. */
  listConversations?(filter: ConversationFilter): Promise<ConversationRecord[]>;
  /**
   * Deletes a conversation's messages and keeps its calls. From then on its standing is `erased`, and it takes no
   * message and no new call. Gives false, and changes nothing, if it has no messages.
   */
  deleteConversation?(scope: Scope): Promise<boolean>;
  findState?(scope: Scope, key: string): Promise<StateRecord | undefined>;
  /**
   * Stores version 1 of a key that is not there, or version n in place of n - 1.
   * Erasing or deleting a conversation clears its state, and it takes none from then on.
   */
  saveState?(scope: Scope, key: string, state: StateRecord): Promise<boolean>;
  /** The calls, of any user, that are `awaiting`, overdue or not. The one that has waited longest is first. */
  listAwaiting?(filter: InboxFilter): Promise<InboxEntry[]>;
  /** The calls, of any user, that were `awaiting` and are no longer. The one whose wait ended last is first. */
  listDecided?(filter: InboxFilter): Promise<InboxEntry[]>;
  /**
   * Takes notices that are due at `time`, each for one caller, and makes them due again at `until`.
   * `saveCall` stores a notice in the same transaction as its call. One waits for its call's earlier ones.
   */
  claimNotices?(claim: { time: number; until: number; limit: number }): Promise<ClaimedNotice[]>;
  /** Sets when a notice is due. After `null` it is never due again. */
  rescheduleNotice?(id: string, time: number | null): Promise<void>;
}
