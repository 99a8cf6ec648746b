import type { Incoming, Message } from '../../model/messages.js';
import { isWaiting } from '../../model/request/status.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { withdrawAll } from '../calls/awaiting.js';
import { supersede, type BatchDecision } from '../calls/decide.js';
import { recordsOf } from '../calls/propose.js';
import { enforceDeadlines, stopIfQueued } from '../calls/records.js';
import { isRequestOf } from '../calls/request.js';
import { outcomeOf } from '../calls/results.js';
import { review, type Review } from '../calls/review.js';
import { decideKnown } from '../loop/batches.js';
import { comesAfter, positionOfMessage, seedOf } from '../loop/incoming.js';
import { repeatWords } from '../loop/repeat-words.js';
import { localized as loopNote } from '../loop/strings.js';
import { exchange } from './exchange.js';
import { store, type Link } from './link.js';
import { refuseFiles } from './files.js';
import { callsOf } from './pause.js';
import { claimsOf, Pauses } from './pauses.js';
import { localized } from './strings.js';

/** One turn in a conversation with an agent. It has locked the conversation, so nothing else writes its messages meanwhile. */
export class RemoteTurn {
  readonly #link: Link;
  readonly #pauses: Pauses;

  constructor(link: Link) {
    this.#link = link;
    this.#pauses = new Pauses(link);
  }

  /** Takes the person's message. Whatever was waiting for them is declined. */
  async send(incoming: Incoming): Promise<void> {
    const { history, seeds, ...message } = incoming;
    const { recent } = this.#link;
    const messages = recent.list;
    await recent.reachMessage(incoming.id);
    const seen = positionOfMessage(messages, incoming);
    if (seen >= 0) return this.#repeat(seen);

    await refuseFiles(this.#link, message.files);
    await this.#pauses.leave();
    await store(this.#link, [...(seeds && !messages.length ? history.map(seedOf) : []), { role: 'user', ...message }]);
    await this.#ask(messages.length - 1);
  }

  /** Takes a decision, and then the message that came with it, if that is a further one. */
  async decide(decision: BatchDecision, message?: Incoming): Promise<void> {
    const { run, recent } = this.#link;
    if (message) await recent.reachIncoming(message);
    const pause = await this.#pauses.find(({ id }) => isRequestOf(id, decision.requestId));
    if (!pause) return void (await decideKnown(run, undefined, decision));
    const goesOn =
      message &&
      comesAfter(recent.list, pause.position, message) &&
      (decision.cause || (await recordsOf(run, pause)).some(isWaiting));
    const wasOpen = this.#pauses.isOpen(pause);
    const jobs = await claimsOf(pause, (batch) => decideKnown(run, batch, decision));
    const ending = await this.#pauses.settle(pause, jobs, decision.cause);
    if (goesOn) return this.send(message);
    if (wasOpen) await this.#pauses.carryOn(ending);
    else if (!decision.cause) await this.#retell(pause.position, false);
  }

  /** Ends a call's wait for a second approver. The agent is answered once no call of that pause waits. */
  async review(given: Review): Promise<void> {
    const pause = await this.#pauses.find(({ calls }) => calls.some(({ id }) => id === given.callId));
    if (!pause) throw new UserFacingError(loopNote('runUnknownRequest'), { refused: true });
    const jobs = await claimsOf(pause, (batch) => review(this.#link.run, batch, given));
    await this.#pauses.carryOn(await this.#pauses.settle(pause, jobs));
  }

  /** Tells again what the conversation waits for. */
  async resume(): Promise<void> {
    const pause = this.#pauses.open;
    if (pause) await this.#retell(pause.position - 1, false);
  }

  /** Ends every call that has not started. The agent hears of that with the next message. */
  async cancel(): Promise<void> {
    const { run } = this.#link;
    await withdrawAll(run.ledger, run.scope);
    const pause = this.#pauses.open;
    if (!pause) return;
    for (const record of await recordsOf(run, pause)) await stopIfQueued(run.ledger, record);
    await supersede(run, pause);
  }

  async #ask(question: number): Promise<void> {
    const { run, transport, recent, state } = this.#link;
    const { text } = recent.list[question] as Message & { role: 'user' };
    const { signal } = run;
    state.set({ unanswered: recent.start + question });
    await state.store();
    const ending = await exchange(this.#link, { question, signal, start: (turn) => transport.send(text, turn) });
    const { failure, isPaused, messages: said } = ending;
    // An attempt that is known to have done nothing leaves no trace, so that the message can be sent again.
    const didNothing = failure && failure.kind !== 'lost' && !isPaused && !said.flatMap(callsOf).length;
    if (!didNothing) await store(this.#link, said);
    if (didNothing || isPaused || !failure) state.set({ unanswered: undefined });
    await this.#pauses.carryOn(ending);
  }

  /** A message that comes again is sent again only if it is known that nothing came of it. */
  async #repeat(position: number): Promise<void> {
    const { recent, state } = this.#link;
    const isInDoubt = state.value.unanswered === recent.start + position;
    if (!isInDoubt && position === recent.list.length - 1) return this.#ask(position);
    await this.#retell(position, true);
    if (isInDoubt) throw new UserFacingError(localized('runAgentActed'));
  }

  /** Reports again what followed a message, for a client that may have missed it. */
  async #retell(position: number, withText: boolean): Promise<void> {
    const { run, recent } = this.#link;
    for (const message of recent.list.slice(position + 1)) {
      if (message.role !== 'assistant') return;
      if (withText) repeatWords(run, message);
      for (const { id, name, args } of message.calls) run.emit({ type: 'call', id, name, config: args });
      const records = await enforceDeadlines(run.ledger, await recordsOf(run, message));
      for (const record of records) if (!isWaiting(record)) run.emit(outcomeOf(record));
      const pause = this.#pauses.open;
      if (pause?.id === message.id) this.#pauses.request(pause, records);
    }
  }
}
