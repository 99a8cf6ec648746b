import type { CancelCause, Report, Verdict } from './request/decision.js';
import type { AttachedFile, FileLimits, KnownFile, SentFile } from './files.js';
import type { Json, JsonObject } from './json/json.js';
import type { LocalizedText } from './localized-text.js';
import type { ConfirmationRequest, ToolPresentation } from './request/request.js';

/** What a backend can do with a decision. Each is off unless stated. */
export interface Capabilities {
  /** It runs edited arguments. */
  edits?: boolean;
  /** A reason for declining reaches someone. */
  reasons?: boolean;
  /** It runs a repeated approval only once, and answers with the stored outcome. */
  safeResend?: boolean;
  /** It keeps a decision's `remember`, and its transport has `grants` and `revoke`. */
  remember?: boolean;
  /** @internal It would take a repeated approval for that of a later call, so none is offered. */
  neverResend?: boolean;
}

/** A message of the conversation, as plain text. */
export interface ChatMessage {
  role: 'user' | 'assistant';
  text: string;
}

/** A tool that runs in the page, as a backend is told of it. */
export interface PageToolSpec {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: JsonObject;
}

/** How a call to a page tool ended, for the backend's model to hear. */
export interface PageToolResult {
  callId: string;
  output: Json;
  isError: boolean;
}

/** What a transport gets for one exchange with its backend. */
export interface Turn {
  conversationId: string;
  /** @internal A random id that outlasts "New conversation", for as long as the browser stores the chat. */
  visitorId?: string;
  /** The messages before this turn, `initialMessages` included. */
  history: readonly ChatMessage[];
  /** @internal Cuts a history that the transport keeps itself down to what may go with a new message. */
  limitHistory?<Kept extends { role: string }>(messages: Kept[]): Kept[];
  /** What the transport last saved. It is stored with the conversation, so it must hold no secret. */
  state: Json | undefined;
  saveState(state: Json): void;
  /** @internal Is awaited before each request, so that what `saveState` was given can be stored first. */
  beforeRequest?(): Promise<void>;
  /** Aborts when the person stops the turn, or the backend stays silent for too long. */
  signal: AbortSignal;
  /** Says that the backend is still there though it has no event, as after a keep-alive comment. */
  keepAlive(): void;
  /** @internal Takes news of a call in the page that outlasted its turn. Until the turn has ended it does nothing. */
  reportLate?(outcome: TransportEvent & { type: 'outcome' }): void;
  /** The id of the message that is being sent. Retry sends the same one, so that a backend can know a repeat. */
  messageId?: string;
  /** @internal For `open`: the chat has all before the message with this id, so the telling may start there. */
  since?: string;
  /** The copy of `pageContext` that goes with a message. */
  context?: Json;
  /** The files that go with a message, whose text may then be empty. Their bytes must stay out of `saveState`. */
  files?: readonly AttachedFile[];
  /** The files of earlier messages that the page still has, by `messageId`, for a backend that keeps no history. */
  earlierFiles?: ReadonlyMap<string, readonly AttachedFile[]>;
  /** The page's tools, to offer to the backend. */
  pageTools?: readonly PageToolSpec[];
  /** Results of page tools, to deliver with this turn. */
  pageResults?: readonly PageToolResult[];
}

/** How the row of a call is headed. It holds for the later events of that call. */
export type CallHeading = Pick<ToolPresentation, 'title' | 'formats'>;

/** What a backend says, in the same terms for every protocol. */
export type TransportEvent =
  /** Adds to the assistant's message or reasoning. An `id` needs to be unique only until its `text-end`. */
  | { type: 'text' | 'reasoning'; id: string; delta: string }
  /** Completes a message or reasoning. `text` replaces what was streamed. */
  | { type: 'text-end'; id: string; text?: string }
  | { type: 'source'; url?: string; title?: string }
  /** An image or another file for the person. */
  | ({ type: 'file' } & SentFile)
  /** The model calls a tool. Until `config` comes, the arguments are streaming and `delta` adds to their text. */
  | ({ type: 'call'; id: string; name: string; delta?: string; config?: JsonObject } & CallHeading)
  /**
   * The backend waits for a decision on these calls. A call whose `id` was announced takes over that row.
   * The same request `id` again replaces the pending card.
   */
  | { type: 'request'; request: ConfirmationRequest; capabilities?: Capabilities }
  /**
   * News of a call, named by the backend's `callId`, or by its `key` in the request being decided.
   * `confirmed` says that the backend took the decision and will report no result.
   * `elsewhere` says that another decision came first, as on another device, with the arguments, or the payload, that it approved.
   */
  | ({ type: 'outcome'; callId?: string; key?: string; elsewhere?: { config?: JsonObject } } & Report)
  /** The backend waits for the page to run one of `Turn.pageTools`. */
  | { type: 'page-call'; id: string; name: string; config: JsonObject }
  /** A cited answer, not yet checked. */
  | { type: 'answer'; answer: Json }
  /** The backend keeps a record of this conversation for one user. It knows a repeated message, and can be checked. */
  | { type: 'on-record' }
  /** A fault that does not end the turn. */
  | ({ type: 'error' } & LocalizedText);

/** What to look up in a backend's record: these calls, and those that followed this message. */
export interface RecordQuery {
  callIds: string[];
  messageId?: string;
  /** The id of a call that awaits approval, which the person takes back first. */
  withdraw?: string;
}

/** A call as a backend's record has it. */
export interface RecordedCall extends Report, CallHeading {
  id: string;
  name: string;
  args: JsonObject;
}

/** A tool that runs without a card in one conversation, because the person said "Don't ask again". */
export interface Grant {
  name: string;
  title?: string;
}

/** One of the person's conversations, as a list shows it. */
export interface ConversationSummary {
  /** What `Turn.conversationId` is in that conversation. */
  id: string;
  /** Plain text, such as the person's first message. The chat shortens it, and names a conversation that has none. */
  title?: string;
  /** When it last changed, in milliseconds since the epoch. */
  updatedAt?: number;
  /** A card in it waits for the person. */
  waiting?: boolean;
}

/** Which of the person's conversations to list. */
export interface ConversationQuery {
  /** The most that are wanted. */
  limit: number;
  /** The `next` of the page before. */
  cursor?: string;
  /** Only those in which a card waits are wanted. A transport may ignore this, since the chat skips the others. */
  waiting?: boolean;
}

/** Some of the person's conversations, newest first. */
export interface ConversationPage {
  conversations: ConversationSummary[];
  /** The cursor of the following page. The last page has none. */
  next?: string;
  /** Tells this user from any other. The chat stores it with a draft, so it must be no secret. */
  owner?: string;
}

/** What happened in a stored conversation: all that a backend says in a turn, and what the person did. */
export type HistoryEvent = {
  /** When, in milliseconds since the epoch. By default it is the time of the event before. */
  at?: number;
} & (
  | TransportEvent
  /** The person's message. It closes a request that had no decision. */
  | { type: 'user'; text: string; id?: string; files?: readonly KnownFile[]; context?: Json }
  /**
   * The decision on the latest request, which makes its card a receipt. `approved` names calls by the backend's id,
   * with `config` where the person edited one. The others were declined. An approved call is `unknown` until its `outcome`.
   */
  | { type: 'decision'; approved: { id: string; config?: JsonObject }[]; cause?: CancelCause; reason?: string }
);

/**
 * Speaks one backend's protocol. It keeps nothing between turns but what it saves through {@link Turn.saveState}.
 *
 * A turn fails by throwing. An error with `refused: true` says that nothing ran, and reopens the card;
 * any other leaves the confirmed calls that have no result as `unknown`.
 */
export interface Transport {
  /** Names the backend, and so keeps its stored conversation apart from those of other transports. */
  id?: string;
  capabilities?: Capabilities;
  /**
   * Whether `send` delivers `Turn.files`, and within which limits. With `false`, the person is told that no file can be
   * sent. It is true by default, since a host turns files on itself. A function may ask the backend, but runs nothing.
   */
  acceptsFiles?: boolean | FileLimits | ((turn: Pick<Turn, 'signal' | 'keepAlive'>) => Promise<boolean | FileLimits>);
  /** Sends the person's message. */
  send(text: string, turn: Turn): AsyncIterable<TransportEvent>;
  /** Sends a decision. Whatever the verdict does not approve is rejected. It may be given the same request again. */
  decide(verdict: Verdict, turn: Turn): AsyncIterable<TransportEvent>;
  /** Delivers `Turn.pageResults` where there is no decision to send. */
  resume?(turn: Turn): AsyncIterable<TransportEvent>;
  /** After a reload, reports what the backend's own record adds to what was seen. It must run nothing. */
  restore?(turn: Turn): AsyncIterable<TransportEvent>;
  /** Lists the person's conversations. Without it, or if it gives nothing, the chat lists what this browser has stored. */
  list?(query: ConversationQuery, turn: Turn): Promise<ConversationPage | undefined>;
  /**
   * Tells the conversation `turn.conversationId` from its start, and saves the state with which `send` and `decide` go on
   * from there. A last `request` that has no `decision` is the card that waits. It must run nothing.
   * For a conversation that is someone else's, or does not exist, it yields nothing.
   */
  open?(turn: Turn): AsyncIterable<HistoryEvent>;
  /** Deletes the conversation `turn.conversationId`. One that is someone else's, or does not exist, is left as it is. */
  delete?(turn: Turn): Promise<void>;
  /** Lists the grants that hold in the conversation `turn.conversationId`. */
  grants?(turn: Turn): Promise<Grant[]>;
  /** Revokes the grant for a tool, and lists those that still hold. */
  revoke?(name: string, turn: Turn): Promise<Grant[]>;
  /** @internal Reads the record of a backend that has said `on-record`, or nothing if it keeps none. It runs nothing. */
  check?(query: RecordQuery, turn: Turn): Promise<RecordedCall[] | undefined>;
}
