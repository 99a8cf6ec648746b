import { randomId } from '../../model/id.js';
import { equal } from '../../model/json/json.js';
import type { ProposedCall } from '../../model/messages.js';
import type { Verdict } from '../../model/request/decision.js';
import { isFinal, isWaiting } from '../../model/request/status.js';
import type {
  PageToolResult,
  RecordedCall,
  RecordQuery,
  Transport,
  TransportEvent,
  Turn,
} from '../../model/transport.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { decide, supersede } from '../calls/decide.js';
import type { CallRecord } from '../calls/ledger.js';
import { MemoryLedger } from '../calls/memory-ledger.js';
import { withHeading } from '../calls/heading.js';
import { propose } from '../calls/propose.js';
import { enforceDeadlines } from '../calls/records.js';
import { requestFor } from '../calls/request.js';
import { outcomeOf, resultOf, resultText } from '../calls/results.js';
import { turnContextOf, specsOf, type Batch, type Lifecycle, type TurnContext } from '../calls/turn-context.js';
import { localized } from '../shared/strings.js';
import { mergeRequests, type BackendRequest } from './merge-requests.js';
import { pageEnvironment } from './page-run.js';
import { readPageState, saveState, type PageState } from './saved-state.js';

/** How often the backend may call page tools before the person next acts. */
const MAX_ROUNDS = 16;

type RoundTrip = (turn: Turn) => AsyncIterable<TransportEvent>;

// One for the page, so that a transport which is wrapped anew still knows what ran.
const memory = new MemoryLedger();

const endedLate = ({ status, trail }: CallRecord): boolean =>
  status !== 'unknown' && trail.at(-2)?.status === 'unknown';

function pageResultOf(record: CallRecord): PageToolResult {
  const result = resultOf(record);
  const { content, is_error: isError = false } = result.block;
  return { callId: record.id, output: result.edited ? resultText(result) : content, isError };
}

/** One turn of a transport that has page tools. */
export class PageTurn {
  readonly #state: PageState;
  readonly #run: TurnContext;
  readonly #emit: (event: TransportEvent) => void;
  /** The calls whose results went to the backend in this turn. It may echo them. */
  readonly #answered = new Set<string>();
  readonly #transport: Transport;
  readonly #turn: Turn;

  constructor(transport: Transport, lifecycle: Lifecycle, turn: Turn, emit: (event: TransportEvent) => void) {
    this.#transport = transport;
    this.#turn = turn;
    this.#state = readPageState(turn.state);
    const environment = pageEnvironment(turn, emit, {
      memory,
      saved: this.#state.ledger,
      save: (ledger) => this.#save({ ledger }),
    });
    this.#run = turnContextOf(lifecycle, environment);
    this.#emit = environment.emit;
  }

  async send(text: string): Promise<void> {
    const { batch, owed } = this.#state;
    const records = batch && owed ? await supersede(this.#run, batch) : [];
    for (const record of (await this.#records()).filter(endedLate)) this.#emit(outcomeOf(record));
    await this.#carryOn((turn) => this.#transport.send(text, turn), records);
  }

  async decide(verdict: Verdict): Promise<void> {
    const { batch, card } = this.#state;
    if (!batch || card?.id !== verdict.requestId) {
      const records = batch && this.#state.owed ? await supersede(this.#run, batch) : [];
      return this.#carryOn((turn) => this.#transport.decide(verdict, turn), records);
    }

    const ids = new Set(batch.calls.map(({ id }) => id));
    const records = await decide(this.#run, batch, { ...verdict, requestId: card.requestId });
    if (this.#run.signal.aborted || this.#ask(batch, records, card.gate)) return;
    if (card.gate) {
      const decisions = verdict.decisions.filter(({ id }) => !ids.has(id!));
      const theirs = { ...verdict, requestId: card.gate.id, decisions };
      return this.#carryOn((turn) => this.#transport.decide(theirs, turn), records);
    }
    const unanswered = verdict.cause === 'superseded' || verdict.cause === 'expired';
    if (this.#state.owed && !unanswered) await this.#carryOn((turn) => this.#resume(turn), records);
  }

  /** It runs nothing, so a page call in the backend's record is left alone. */
  async restore(): Promise<void> {
    for await (const event of this.#transport.restore?.(this.#innerTurn([])) ?? []) {
      const isMerged = event.type === 'request' && this.#state.owed && event.request.id === this.#state.card?.gate?.id;
      if (event.type !== 'page-call' && !isMerged) this.#emit(event);
    }
  }

  /** The backend's record of its own calls, and the page's record of the page's. */
  async check(query: RecordQuery): Promise<RecordedCall[] | undefined> {
    const own = await this.#records();
    const isTheirs = (id: string): boolean => !own.some((record) => record.id === id);
    const theirs = await this.#transport.check?.(
      { ...query, callIds: query.callIds.filter(isTheirs) },
      this.#innerTurn([]),
    );
    // That a call waits here proves nothing, since a copy of this tab may have run it.
    const ours = own.filter((record) => query.callIds.includes(record.id) && !isWaiting(record));
    return theirs
      ?.filter(({ id }) => isTheirs(id))
      .concat(ours.map(({ id, name, args, status, display }) => ({ id, name, args, status, ...display })));
  }

  async #records(): Promise<CallRecord[]> {
    const { ledger, scope } = this.#run;
    return enforceDeadlines(ledger, await ledger.listCalls(scope));
  }

  #save(patch: Partial<PageState>): void {
    saveState(this.#turn, Object.assign(this.#state, patch));
  }

  #resume(turn: Turn): AsyncIterable<TransportEvent> {
    if (!this.#transport.resume) throw new UserFacingError(localized('runCannotResume'));
    return this.#transport.resume(turn);
  }

  #innerTurn(records: CallRecord[]): Turn {
    const pageResults = records.filter(isFinal).map(pageResultOf);
    for (const { callId } of pageResults) this.#answered.add(callId);
    return {
      ...this.#turn,
      state: this.#state.inner,
      saveState: (inner) => this.#save({ inner }),
      pageTools: specsOf(this.#run),
      ...(this.#state.owed && { pageResults }),
    };
  }

  /** Shows what waits for the person, as one card. Gives whether any page call does. */
  #ask(batch: Batch, records: CallRecord[], gate: BackendRequest | undefined): boolean {
    const request = requestFor(this.#run, batch, records);
    if (!request) return false;
    const event = mergeRequests(request, gate, this.#transport.capabilities);
    this.#save({ card: { id: event.request.id, requestId: request.id, gate } });
    this.#emit(event);
    return true;
  }

  /** Passes the backend's events on, but for its page calls and its request, which wait for the end of the stream. */
  async #listen(events: AsyncIterable<TransportEvent>): Promise<{ calls: ProposedCall[]; gate?: BackendRequest }> {
    const run = this.#run;
    const calls = new Map<string, ProposedCall>();
    let gate: BackendRequest | undefined;
    try {
      for await (const event of events) {
        if (this.#state.owed) this.#save({ owed: false });
        if (event.type === 'request') {
          const id = event.request.id ?? randomId();
          if (gate && gate.id !== id) this.#emit(gate.event);
          gate = { id, event };
        } else if (event.type === 'page-call') {
          const { id, name, config: args } = event;
          const known = await run.ledger.findCall(run.scope, id);
          if (known && (known.name !== name || !equal(known.proposed, args)))
            throw new UserFacingError(localized('runIdTaken', { id }));
          // The backend has had this result before, so this may as well be a new call under an old id.
          if (known && isFinal(known) && !this.#answered.has(id))
            throw new UserFacingError(localized('runIdReused', { id }));
          // A known call is answered from the ledger, and does not run again.
          if (!this.#answered.has(id)) calls.set(id, { id, name, args });
          else if (known) this.#emit(outcomeOf(known));
        } else if (event.type !== 'outcome' || !(await run.ledger.findCall(run.scope, event.callId ?? ''))) {
          // The page knows better than the backend's echo how its own call ended.
          this.#emit(event);
        }
      }
    } catch (error) {
      if (gate) this.#emit(gate.event);
      throw error;
    }
    if (this.#state.owed) this.#save({ owed: false });
    return { calls: [...calls.values()], gate };
  }

  async #carryOn(exchange: RoundTrip, records: CallRecord[]): Promise<void> {
    const run = this.#run;
    for (let round = 0; !run.signal.aborted; round++) {
      const { calls, gate } = await this.#listen(exchange(this.#innerTurn(records)));
      if (calls.length) {
        if (round >= MAX_ROUNDS) throw new UserFacingError(localized('runTooManySteps', { limit: MAX_ROUNDS }));
        const batch = { id: randomId(), calls, context: this.#turn.context };
        this.#save({ batch, owed: true, card: undefined });
        for (const { id, name, args } of calls)
          this.#emit(withHeading({ type: 'call', id, name, config: args }, run.tools));
        records = await propose(run, batch);
        if (this.#ask(batch, records, gate)) return;
      }
      if (gate) this.#emit(gate.event);
      if (gate || !calls.length) return;
      exchange = (turn) => this.#resume(turn);
    }
  }
}
