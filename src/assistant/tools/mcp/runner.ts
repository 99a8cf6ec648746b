import type { CallToolResult, ElicitResult, Tool as Definition } from '@modelcontextprotocol/client';
import type { JsonObject } from '../../../model/json/json.js';
import { backgroundTimer, within } from '../../shared/time-limit.js';
import { localized } from '../../shared/strings.js';
import { OutcomeUnknown, ToolError } from '../tool-error.js';
import type { ResumableCall } from '../tool.js';
import { hashOf } from './definition.js';
import { OpenCall } from './open-call.js';
import type { Sessions } from './sessions.js';

/** How often a call that waits for an answer looks whether its card has closed, here or in another process. */
const WATCH_INTERVAL = 2000;
/** How long a decline waits for what the server says to it. */
const DECLINE_PATIENCE = 5000;

const keyOf = ({ user, conversationId, id }: ResumableCall): string => JSON.stringify([user, conversationId, id]);

/** Runs a server's calls. A handler starts again after each answer, and then takes up the call that is still open. */
export class Runner {
  readonly #waiting = new Map<string, OpenCall>();
  readonly #sessions: Sessions;

  constructor(sessions: Sessions) {
    this.#sessions = sessions;
  }

  async run(definition: Definition, args: JsonObject, call: ResumableCall): Promise<CallToolResult | undefined> {
    if (!call.hasAsked) return this.#start(definition, args, call);
    const open = this.#waiting.get(keyOf(call));
    this.#waiting.delete(keyOf(call));
    if (call.confirmation?.confirmed === false) {
      return open && (await within(DECLINE_PATIENCE, open.answer({ action: 'decline' })))?.value;
    }
    if (!open?.isWaiting) throw new OutcomeUnknown(`The call of ${definition.name} was no longer open for its answer.`);
    // Each answer is taken once, so the earlier ones are taken first.
    const content = this.#askAll(open, call) as ElicitResult['content'];
    return this.#follow(open, call, open.answer({ action: 'accept', content }));
  }

  async #start(definition: Definition, args: JsonObject, call: ResumableCall): Promise<CallToolResult | undefined> {
    const { session, definitions, release } = await this.#sessions.lease(call.user);
    const offered = definitions.find(({ name }) => name === definition.name);
    const isSame = !!offered && (await hashOf(offered)) === (await hashOf(definition));
    if (!isSame || call.signal.aborted) {
      release();
      if (isSame) throw call.signal.reason;
      this.#sessions.renew(call.user);
      throw new ToolError(localized('runToolChanged').message);
    }
    const open = new OpenCall(session, call.user);
    return this.#follow(open, call, open.start(definition, args, release));
  }

  async #follow(
    open: OpenCall,
    call: ResumableCall,
    step: Promise<CallToolResult | undefined>,
  ): Promise<CallToolResult | undefined> {
    open.onProgress = ({ progress, total, message }) => call.progress(total ? progress / total : undefined, message);
    const result = await step;
    if (result) return result;
    // A new question has no answer, so this ends the handler's run.
    if (open.isWaiting) this.#askAll(open, call, open.questions.slice(-1));
    open.abandon();
    throw new OutcomeUnknown('An MCP call ended with neither a result nor a question.');
  }

  /** Gives the answer to the last question. Where there is none, `call.ask` throws, and the call is kept for the next run. */
  #askAll(open: OpenCall, call: ResumableCall, questions = open.questions): JsonObject | undefined {
    try {
      return questions.map((question) => call.ask(question)).at(-1);
    } catch (pause) {
      this.#waiting.set(keyOf(call), open);
      this.#watch(open, call);
      throw pause;
    }
  }

  #watch(open: OpenCall, call: ResumableCall): void {
    const look = async (): Promise<void> => {
      // A ledger that is away is asked again.
      const isOver = await call.isOver().catch(() => false);
      if (this.#waiting.get(keyOf(call)) !== open) return;
      if (!isOver) return this.#watch(open, call);
      this.#waiting.delete(keyOf(call));
      open.abandon();
    };
    backgroundTimer(() => void look(), WATCH_INTERVAL);
  }
}
