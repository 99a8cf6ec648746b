import type { Decision } from '../../model/request/decision.js';
import { randomId } from '../../model/id.js';
import { isObject, own, type Json, type JsonObject } from '../../model/json/json.js';
import { MASK } from '../../model/request/secrets.js';
import type { Turn } from '../../model/transport.js';
import { NOT_APPROVED, OUTCOME_UNKNOWN } from '../model-notes.js';
import { readState, saveState } from '../saved-state.js';
import type { TypedSecrets } from '../secrets/typed-secrets.js';
import { listOf, textOf } from '../wire.js';
import { withoutEchoedFiles, withoutFiles } from './files.js';
import { maskedCall, withinBudget, withoutEchoes } from './kept-messages.js';
import { argumentsOf, copyMessages, messagesFrom, type AgUiMessage, type AgUiCall } from './messages.js';
import type { Pause } from './pause.js';
import { savedThread } from './saved-thread.js';

/** All that the client keeps of a thread. It is a working copy: the saved state never changes. */
export class Thread {
  /** Its id, once it is no longer the conversation's. */
  id: string | undefined;
  messages: AgUiMessage[] = [];
  /** The agent's own state, from its last snapshot. */
  state: Json;
  /** The page context of the last question. */
  context: Json | undefined;
  /** The latest pause since the last question. */
  pause: Pause | undefined;
  /** The pauses before it, where the server knows a repeated decision and so may be asked again. */
  earlier: Pause[];
  /** The ids of the calls that the person declined. */
  readonly declined: Set<Json>;
  /** The arguments that the person edited, as JSON text, by call id. Snapshots repeat the original ones. */
  edits: JsonObject;
  /** This package's server's mark of whose thread it is. Other servers give none. */
  owner: string | undefined;
  /** The server has said that it holds the history, so {@link messages} may lack the earlier exchanges. */
  isHeld: boolean | undefined;
  /** The server speaks a dialect that is built in. */
  isBuiltIn: boolean | undefined;
  /** Where the person has typed secrets, by tool. A later snapshot may repeat them. */
  #secretPaths: JsonObject;

  /** The decisions that this turn carries, by call id. They are never saved, and nor are the secrets in them. */
  decisions = new Map<string | undefined, Decision>();
  secrets: TypedSecrets | undefined;
  /** How much of the results and answers stays whole, where the server takes less than is usual. */
  room: number | undefined;

  /** The messages, calls and results since the last question. Some providers use a call id again after that. */
  readonly replies = new Map<string, AgUiMessage>();
  readonly calls = new Map<string, AgUiCall>();
  readonly results = new Map<string, AgUiMessage>();

  readonly #turn: Turn;

  constructor(turn: Turn) {
    const saved = readState(savedThread, turn);
    this.#turn = turn;
    this.id = saved.id;
    this.state = saved.state ?? {};
    this.context = saved.context;
    this.pause = saved.pause;
    this.earlier = saved.earlier;
    this.declined = new Set(saved.declined);
    this.edits = saved.edits;
    this.owner = saved.owner;
    this.isHeld = saved.isHeld;
    this.isBuiltIn = saved.isBuiltIn;
    this.#secretPaths = saved.secretPaths;
    const messages = copyMessages(Array.isArray(saved.messages) ? saved.messages : messagesFrom(turn.history));
    this.replace(withinBudget(turn.limitHistory?.(messages) ?? messages));
  }

  /** Whether the server may speak one of the dialects that are fetched on demand. */
  get needsFrameworks(): boolean {
    return !this.owner && !this.isBuiltIn;
  }

  save(): void {
    const { context, pause, earlier, declined, edits, owner } = this;
    const messages = this.messages.map((message) => this.#withoutSecrets(withoutFiles(message, !!owner)));
    saveState(this.#turn, {
      id: this.id,
      isHeld: this.isHeld,
      isBuiltIn: this.isBuiltIn,
      messages: withinBudget(copyMessages(messages), this.room),
      state: withoutEchoedFiles(this.secrets?.hide(this.state) ?? this.state),
      secretPaths: this.#secretPaths,
      context,
      pause,
      earlier,
      declined: [...declined],
      edits,
      owner,
    });
  }

  /** Keeps the secrets that are about to be sent out of all that is saved from now on. */
  hide(secrets: TypedSecrets): void {
    this.secrets = secrets;
    for (const { name, paths } of secrets.argumentPaths) {
      const known = listOf(own(this.#secretPaths, name));
      this.#secretPaths = { ...this.#secretPaths, [name]: [...known, ...(paths as Json[])] };
    }
  }

  /** Leaves the latest pause behind, for another or for none. */
  moveOn(next?: Pause): void {
    if (this.pause?.safeResend) this.earlier = [...this.earlier, this.pause];
    this.pause = next;
  }

  /** Leaves the pause unanswered for good. A server may take no message until it is answered, so a new thread begins. */
  abandon(): void {
    this.closeCalls();
    this.id = randomId();
    this.pause = undefined;
    this.save();
  }

  /** Takes a whole history in place of the one held. A call that is still open stays, or its card would have no arguments. */
  replace(messages: unknown): void {
    const open = [...this.calls.values()].filter(({ id }) => !this.results.has(id));
    // A secret that was hidden in an earlier turn is no longer known, so it could not be hidden again.
    const masked = new Map(
      this.messages.filter(({ content }) => textOf(content)?.includes(MASK)).map((each) => [each.id, each]),
    );
    this.messages = [];
    this.#forgetExchange();
    for (const message of copyMessages(messages)) {
      const kept = masked.get(message.id);
      this.add(kept ? { ...message, content: kept.content, error: kept.error } : message);
    }
    const toolCalls = open.filter(({ id }) => !this.calls.has(id));
    if (toolCalls.length > 0) this.add({ id: randomId(), role: 'assistant', toolCalls });
  }

  add(message: AgUiMessage): AgUiMessage {
    this.messages.push(message);
    if (message.role === 'user') this.#forgetExchange();
    if (message.role === 'assistant') this.replies.set(message.id, message);
    if (message.toolCallId) this.results.set(message.toolCallId, message);
    for (const call of message.toolCalls ?? []) {
      this.calls.set(call.id, call);
      this.results.delete(call.id);
    }
    return message;
  }

  /** The assistant's message with this id, made if it is new. */
  reply(id: string): AgUiMessage {
    return this.replies.get(id) ?? this.add({ id, role: 'assistant' });
  }

  /** Records the result of a call since the last question. */
  addResult(toolCallId: string, content: string, error?: string): void {
    if (!this.calls.has(toolCallId)) return;
    if (!this.results.has(toolCallId)) {
      // Providers refuse a history in which other text stands between a call and its result.
      const { messages } = this;
      let at = messages.findLastIndex(({ toolCalls }) => toolCalls?.some(({ id }) => id === toolCallId)) + 1;
      while (messages[at]?.role === 'tool') at++;
      const result = { id: randomId(), role: 'tool', toolCallId };
      messages.splice(at, 0, result);
      this.results.set(toolCallId, result);
    }
    Object.assign(this.results.get(toolCallId)!, { content, error });
  }

  /** The calls since the last question that have no result. Unlike {@link calls}, it keeps those that share an id. */
  openCalls(): AgUiCall[] {
    const open: AgUiCall[] = [];
    const question = this.messages.findLastIndex(({ role }) => role === 'user');
    for (const { toolCalls = [], toolCallId } of this.messages.slice(question + 1)) {
      const answered = open.findIndex(({ id }) => id === toolCallId);
      if (answered >= 0) open.splice(answered, 1);
      open.push(...toolCalls);
    }
    return open;
  }

  /** Whether a call's result came from its tool, and not from {@link closeCalls}. */
  hasRealResult(callId: string): boolean {
    const result = this.results.get(callId);
    return Boolean(result) && result?.content !== NOT_APPROVED && result?.content !== OUTCOME_UNKNOWN;
  }

  /**
   * Makes the history fit to go on from: it shows the arguments that ran, and every call has a result.
   * A server that keeps nothing would take a call without one as work still to do.
   */
  closeCalls(): void {
    for (const [id, call] of this.calls) {
      call.function.arguments = textOf(own(this.edits, id)) ?? call.function.arguments;
      if (this.results.has(id)) continue;
      // Arguments that were cut short are not JSON, which providers refuse.
      if (!isObject(argumentsOf(call))) call.function.arguments = '{}';
      this.addResult(id, this.declined.has(id) ? NOT_APPROVED : OUTCOME_UNKNOWN);
    }
    this.edits = {};
    this.declined.clear();
  }

  #withoutSecrets(message: AgUiMessage): AgUiMessage {
    // A call that waits for a decision goes back as the model proposed it.
    const isAsProposed = (call: AgUiCall): boolean =>
      this.calls.get(call.id) === call &&
      !this.results.has(call.id) &&
      !this.secrets?.maskedArguments(call.id, argumentsOf(call));
    const toolCalls = message.toolCalls?.map((call) =>
      isAsProposed(call) ? call : maskedCall(call, this.#secretPaths),
    );
    return { ...(this.secrets ? withoutEchoes(message, this.secrets) : message), ...(toolCalls && { toolCalls }) };
  }

  #forgetExchange(): void {
    for (const index of [this.replies, this.calls, this.results]) index.clear();
  }
}
