import { randomId } from '../../model/id.js';
import type { Json } from '../../model/json/json.js';
import type { Incoming, Message } from '../../model/messages.js';
import { isActive, isWaiting } from '../../model/request/status.js';
import type { PageToolResult } from '../../model/transport.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import type { Explainer } from '../answers/explain.js';
import { withdrawAll } from '../calls/awaiting.js';
import { supersede, type BatchDecision } from '../calls/decide.js';
import { followUpOf, needsFollowUp, recordFollowUp } from '../calls/follow-up.js';
import type { CallRecord } from '../calls/ledger.js';
import { propose, recordsOf } from '../calls/propose.js';
import { stopIfQueued, updateCallIf, type Patch } from '../calls/records.js';
import { isRequestOf } from '../calls/request.js';
import { outcomeOf, outputBlock, resultOf, saysUnknown } from '../calls/results.js';
import { review, type Review } from '../calls/review.js';
import type { TurnContext } from '../calls/turn-context.js';
import { localized as runNote } from '../shared/strings.js';
import { askFor, batchAt, decideKnown, type StoredBatch } from './batches.js';
import { comesAfter, positionOfMessage, seedOf } from './incoming.js';
import { withLateResults } from './late-results.js';
import type { Model } from './model-step.js';
import { isFromUser, RecentMessages } from './recent-messages.js';
import { repeatWords } from './repeat-words.js';
import { freshPlan, nextReply, withdraw } from './reply.js';
import { localized } from './strings.js';

/** The model, and how long it may go on by itself. */
export interface Loop extends Explainer, Model {
  maxSteps: number;
}

/**
 * One exchange in a conversation. Messages are only ever added, each at a position that one writer wins, and a
 * reply's calls start only once it is stored. So exchanges that overlap cannot both carry the conversation on.
 */
export class AssistantLoop {
  readonly #run: TurnContext;
  readonly #loop: Loop;
  readonly #recent: RecentMessages;
  /** The latest messages. A position here is an index into them, and holds until they next reach back. */
  readonly #messages: readonly Message[];

  private constructor(run: TurnContext, loop: Loop, recent: RecentMessages) {
    this.#run = run;
    this.#loop = loop;
    this.#recent = recent;
    this.#messages = recent.list;
  }

  static async open(run: TurnContext, loop: Loop): Promise<AssistantLoop> {
    // An exchange adds a message before it asks the model.
    const recent = await RecentMessages.read(run.ledger, run.scope, Math.max(Math.floor(loop.historyLimit) - 1, 1));
    // Calls that are still open run with the context of the message that led to them.
    const last = recent.list.at(-1);
    if (last?.role === 'assistant' && last.calls.length) await recent.reachUntil((list) => list.some(isFromUser));
    return new AssistantLoop(run, loop, recent);
  }

  /** Takes the person's message. Whatever was waiting for them is declined. */
  async send(incoming: Incoming): Promise<void> {
    const { history, seeds, ...message } = incoming;
    const messages = this.#messages;
    await this.#recent.reachMessage(incoming.id);
    const seen = positionOfMessage(messages, incoming);
    if (seen >= 0) return this.#repeat(seen, true);

    try {
      for (const earlier of seeds && !messages.length ? history : []) await this.#mustAdd(seedOf(earlier));
      await this.#closeLastBatch();
      await this.#mustAdd({ role: 'user', ...message });
    } catch (error) {
      // What wrote first may be this very message, and telling the person to send it again would run it twice.
      if (textOfError(error).code === 'runBusy' && (await this.#recent.catchUp())) return this.send(incoming);
      throw error;
    }
    await this.#advance();
  }

  /**
   * Takes a decision, and then the message that came with it, if that is a further one.
   * Throws a refusal, before any event, where nothing was changed.
   */
  async decide(decision: BatchDecision, message?: Incoming): Promise<void> {
    if (message) await this.#recent.reachIncoming(message);
    const position = await this.#positionOf(decision.requestId);
    const batch = this.#batchAt(position);
    // A decision that only asks after its outcome may trail a message that the person has since stopped.
    const goesOn =
      batch &&
      message &&
      comesAfter(this.#messages, position, message) &&
      (decision.cause || (await recordsOf(this.#run, batch)).some(isWaiting));
    const records = await decideKnown(this.#run, batch, decision);
    if (!batch) return;
    if (goesOn) return this.send(message);
    // The model hears of a card that nobody answered along with the next message.
    if (decision.cause === 'superseded' || decision.cause === 'expired') return;
    if (position < this.#messages.length - 1) return this.#repeat(position, false);
    if ((await this.#conclude(batch, records)) === 'stored') await this.#advance();
  }

  /** Ends a call's wait for a second approver. The model hears of it with the next message. */
  async review(given: Review): Promise<void> {
    const position = await this.#recent.findReply(({ calls }) => calls.some(({ id }) => id === given.callId));
    const batch = this.#batchAt(position);
    if (!batch) throw new UserFacingError(localized('runUnknownRequest'), { refused: true });
    const ran = await review(this.#run, batch, given);
    if (ran && needsFollowUp(ran)) await this.#followUp(batch, ran);
  }

  /** Records what the page says of the calls that it was asked to run. */
  async takePageResults(results: readonly PageToolResult[]): Promise<void> {
    const batch = results.length ? this.#batchAt(this.#messages.length - 1) : undefined;
    const byId = new Map(results.map((result) => [result.callId, result]));
    for (const record of batch ? await recordsOf(this.#run, batch) : []) {
      const given = record.inPage && byId.get(record.id);
      if (!given) continue;
      const { output, isError } = given;
      const result = { ...outputBlock(record.id, output), ...(isError && { is_error: true }) };
      const ending: Patch =
        isError && saysUnknown(output) ? { status: 'unknown' } : { status: isError ? 'failed' : 'succeeded', output };
      await updateCallIf(this.#run.ledger, record, isWaiting, { ...ending, result });
    }
  }

  /** Carries on from where the conversation stands. */
  async resume(): Promise<void> {
    const batch = this.#batchAt(this.#messages.length - 1);
    if (batch && (await this.#conclude(batch, await recordsOf(this.#run, batch))) !== 'stored') return;
    await this.#advance();
  }

  /** Puts the host's own plan to the person. Whatever was waiting for them is declined. */
  async offer(plan: unknown, context: Json | undefined): Promise<StoredBatch> {
    const run = this.#run;
    const draft = (): ReturnType<typeof freshPlan> =>
      freshPlan(run, { ...this.#loop, versionsOf: this.#recent.versionsOf }, plan, context);
    // A plan that is refused leaves the last one open. Closing that may complete a step, so it is drafted again.
    await draft();
    await this.#closeLastBatch();
    await this.#mustAdd({ role: 'assistant', id: randomId(), text: '', ...(await draft()) });
    const batch = this.#batchAt(this.#messages.length - 1)!;
    await propose(run, batch);
    return batch;
  }

  /** Ends every call that has not started, and waits for those that have. */
  async cancel(): Promise<void> {
    await withdrawAll(this.#run.ledger, this.#run.scope);
    const batch = this.#batchAt(this.#messages.length - 1);
    if (!batch) return;
    for (const record of await recordsOf(this.#run, batch)) {
      await stopIfQueued(this.#run.ledger, record);
    }
    await supersede(this.#run, batch);
  }

  /** The batch that a request asked about. */
  async batchOf(requestId: string): Promise<StoredBatch | undefined> {
    return this.#batchAt(await this.#positionOf(requestId));
  }

  #positionOf(requestId: string): Promise<number> {
    return this.#recent.findReply(({ id }) => isRequestOf(id, requestId));
  }

  #batchAt(position: number): StoredBatch | undefined {
    return batchAt(this.#run, this.#loop.collectors, this.#messages, position, this.#recent.versionsOf);
  }

  /** Puts a question that came after approval to the person, unless a turn is under way or another card is open. */
  async #followUp(batch: StoredBatch, stopped: CallRecord): Promise<void> {
    await this.#recent.catchUp();
    const last = this.#messages.at(-1);
    if (last?.role !== 'assistant' || last.calls.length) return;
    const call = followUpOf(stopped, batch);
    const won = await this.#recent.add({ role: 'assistant', id: randomId(), text: '', calls: [call] });
    if (won) await recordFollowUp(this.#run, call, stopped);
  }

  async #closeLastBatch(): Promise<void> {
    const batch = this.#batchAt(this.#messages.length - 1);
    if (!batch) return;
    const records = await supersede(this.#run, batch);
    this.#run.signal.throwIfAborted();
    if (records.some(isWaiting)) throw new UserFacingError(localized('runBusy'));
    await this.#mustAdd({ role: 'tool', results: records.map(resultOf) });
  }

  async #mustAdd(message: Message): Promise<void> {
    if (!(await this.#recent.add(message))) throw new UserFacingError(localized('runBusy'));
  }

  /** Asks for what a batch still needs, or stores its results. `overtaken` says that another exchange stored them. */
  async #conclude(batch: StoredBatch, records: CallRecord[]): Promise<'open' | 'stored' | 'overtaken'> {
    const run = this.#run;
    if (run.signal.aborted || records.some(isActive)) return 'open';
    const waiting = records.filter(isWaiting);
    for (const { inPage, id, name, args } of waiting)
      if (inPage) run.emit({ type: 'page-call', id, name, config: args });
    const request = askFor(run, batch, waiting);
    if (request) run.emit({ type: 'request', request });
    if (waiting.length) return 'open';
    return (await this.#recent.add({ role: 'tool', results: records.map(resultOf) })) ? 'stored' : 'overtaken';
  }

  /** Starts the last reply's calls, or follows them. Gives whether this exchange goes on to the model. */
  async #carryOut(batch: StoredBatch): Promise<boolean> {
    const resultsAt = this.#messages.length;
    const ending = await this.#conclude(batch, await propose(this.#run, batch));
    // The exchange that got there first may be one whose answer nobody hears.
    if (ending === 'overtaken' && (await this.#recent.catchUp())) await this.#repeat(resultsAt, true);
    return ending === 'stored';
  }

  async #advance(): Promise<void> {
    const { maxSteps, historyLimit } = this.#loop;
    for (let step = 0; (this.#messages.at(-1)?.role ?? 'assistant') !== 'assistant'; step++) {
      if (step >= maxSteps) throw new UserFacingError(runNote('runTooManySteps', { limit: maxSteps }));
      await this.#recent.reachUntil((list) => list.length >= Math.floor(historyLimit) && list.some(isFromUser));
      const messages = await withLateResults(this.#run, this.#messages);
      const reply = await nextReply(this.#run, this.#loop, messages, this.#recent.versionsOf);
      if (!(await this.#recent.add(reply))) {
        withdraw(this.#run, reply.calls);
        const answered = this.#messages.length - 1;
        // Sending the message again would repeat the calls that it has led to.
        const code = this.#messages[answered]?.role === 'tool' ? 'runOvertaken' : 'runBusy';
        if ((await this.#recent.catchUp())?.role === 'assistant') return this.#repeat(answered, true, reply.text);
        throw new UserFacingError(localized(code));
      }
      const batch = this.#batchAt(this.#messages.length - 1);
      if (batch && !(await this.#carryOut(batch))) return;
    }
  }

  /** Reports again what followed a message, for a client that may have missed it, and finishes what was cut short. */
  async #repeat(position: number, withText: boolean, justSaid?: string): Promise<void> {
    const run = this.#run;
    const messages = this.#messages;
    for (const message of messages.slice(position + 1)) {
      position++;
      if (message.role === 'user') return;
      if (message.role === 'assistant' && withText) {
        repeatWords(run, message.text === justSaid ? { ...message, text: '' } : message);
      }
      const batch = this.#batchAt(position);
      if (!batch) continue;
      for (const { id, name, args } of batch.calls) run.emit({ type: 'call', id, name, config: args });
      if (position < messages.length - 1) {
        for (const record of await recordsOf(run, batch)) if (!record.inPage) run.emit(outcomeOf(record));
      } else if (!(await this.#carryOut(batch))) {
        return;
      }
    }
    if (withText) await this.#advance();
  }
}
