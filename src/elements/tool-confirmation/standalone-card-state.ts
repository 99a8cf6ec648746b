import { isOpen, type CardState } from '../../conversation/state/card-state.js';
import { isSameCall, openCard, reduceCard, type CardAction } from '../../conversation/state/card-reducer.js';
import { checkRequest, idOf, unreadableRequest } from '../../model/request/check-request.js';
import { equal } from '../../model/json/json.js';
import type { CheckedRequest } from '../../model/request/request.js';
import type { CardLink } from '../context.js';
import { childJson, readInput, Setting } from '../shared/json-input.js';
import { decisionEvent } from './decision-event.js';
import { checkOutcomes, type GivenOutcome } from './outcomes.js';

/** An element's properties as the page set them, unchecked. Its child script may hold the request. */
interface StandaloneCardHost extends Element {
  readonly request?: unknown;
  readonly message?: unknown;
  readonly tools?: unknown;
  readonly toolConfigs?: unknown;
  readonly outcomes?: unknown;
  requestUpdate(): void;
}

/** One time that a request was put to the person. */
interface Asking {
  number: number;
  request: CheckedRequest;
  confirmation: CardState;
}

/** The state of a card that stands alone. */
export class StandaloneCardState {
  readonly outcomes = new Setting('outcomes', checkOutcomes);

  #current?: Asking;
  /** By the request's id, until it is cleared, so that a decided request does not come back live. */
  readonly #askings = new Map<string, Asking>();
  /** By `requestId`, then by key. They outlive a clearing, so that old outcomes do not answer a new asking. */
  readonly #applied = new Map<string, Map<string, GivenOutcome[]>>();
  #count = 0;
  #given: unknown[] = [];
  readonly #host: StandaloneCardHost;

  constructor(host: StandaloneCardHost) {
    this.#host = host;
  }

  /** Takes in the host's request and outcomes, and gives the card that they make. */
  read(): CardLink | undefined {
    const { request, message, tools, toolConfigs, outcomes } = this.#host;
    const whole = request || childJson(this.#host)?.trim();
    const parts = [whole, message, tools, toolConfigs];
    if (parts.some((part, index) => part !== this.#given[index])) {
      this.#setRequest(() => {
        if (whole) return readInput(whole, 'request');
        return { message, tools: readInput(tools, 'tools'), configs: readInput(toolConfigs, 'tool-configs') };
      });
      this.#given = parts;
    }
    this.#setOutcomes(this.outcomes.read(outcomes) ?? []);
    const current = this.#current;
    const given: CardLink['given'] = () => ({ request: whole || { tools } });
    return current && { id: `own-${current.number}`, confirmation: current.confirmation, given, act: this.#act };
  }

  /** Forgets the request, so that an equal one asks again. */
  clear(): void {
    this.#current = undefined;
    this.#given = [];
    this.#askings.clear();
  }

  /** Takes what `read` gives, or shows what it throws. An equal request changes nothing. */
  #setRequest(read: () => unknown): void {
    let request: CheckedRequest;
    try {
      const input = read();
      if (input === undefined) return this.clear();
      request = checkRequest(input);
      // The id of a request that has none follows the order of its keys, which must not count.
      const before = this.#current?.request;
      if (before && idOf(input) === undefined && equal(before, { ...request, id: before.id })) return;
    } catch (error) {
      request = unreadableRequest(error);
    }

    const known = (this.#current = this.#askings.get(request.id));
    const open = known && isOpen(known.confirmation) ? known : undefined;
    // Framing can change after the decision, but only other calls are a new question.
    if (known && (open ? equal(known.request, request) : hasSameCalls(known.request, request))) return;
    const confirmation = openCard(request, { edits: true, reasons: true }, Date.now(), open?.confirmation);
    this.#current = { number: open?.number ?? ++this.#count, request, confirmation };
    this.#askings.set(request.id, this.#current);
  }

  /** Applies the outcomes that are new. A framework may set the same list again at any time. */
  #setOutcomes(outcomes: readonly GivenOutcome[]): void {
    if (!this.#current) return;
    const { request, confirmation } = this.#current;
    const byKey = new Map<string, GivenOutcome[]>();
    for (const entry of outcomes.filter(({ outcome }) => outcome.requestId === request.id)) {
      byKey.set(entry.outcome.key, [...(byKey.get(entry.outcome.key) ?? []), entry]);
    }
    const applied = this.#applied.get(request.id);
    this.#applied.set(request.id, byKey);

    const awaited = new Set(
      confirmation.rows.flatMap((row) => (row.status === 'confirmed' && !row.acknowledged ? row.call.key : [])),
    );
    const fresh = [...byKey].flatMap(([key, list]) => {
      const before = applied?.get(key) ?? [];
      const { outcome, given } = list.at(-1)!;
      // An equal report in a new object answers a new decision, as when the host refuses it once more.
      const isSaidAgain = given !== before.at(-1)?.given && awaited.has(key);
      return isSaidAgain || list.length !== before.length || !equal(outcome, before.at(-1)!.outcome) ? outcome : [];
    });
    for (const report of fresh)
      if (report.status !== 'pending') this.#reduce({ type: 'report', key: report.key, report });
    const refused = fresh.filter(({ status }) => status === 'pending');
    const message = [...new Set(refused.map(({ text }) => text).filter(Boolean))].join('\n');
    const error = message ? { message } : undefined;
    if (refused.length) this.#reduce({ type: 'reopen', keys: refused.map(({ key }) => key), error });
  }

  readonly #act: CardLink['act'] = (action, card) => {
    const attempts = this.#current?.confirmation.attempts;
    const after = this.#reduce(action);
    this.#host.requestUpdate();
    if (after && after.attempts !== attempts) card?.dispatchEvent(decisionEvent(after));
  };

  #reduce(action: CardAction): CardState | undefined {
    const current = this.#current;
    return current && (current.confirmation = reduceCard(current.confirmation, action, Date.now()));
  }
}

function hasSameCalls({ calls }: CheckedRequest, other: CheckedRequest): boolean {
  return calls.length === other.calls.length && calls.every((call, index) => isSameCall(call, other.calls[index]!));
}
