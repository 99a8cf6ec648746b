import * as z from 'zod/mini';
import { isOpen, type Confirmation } from '../../conversation/confirmation.js';
import { openConfirmation, reduceConfirmation, type CardAction } from '../../conversation/confirmation-reducer.js';
import { check, cleaned, matching, withoutNulls } from '../../model/check.js';
import { checkRequest, unreadableRequest } from '../../model/check-request.js';
import { STATUSES, type Outcome } from '../../model/decision.js';
import { equal, isObject } from '../../model/json.js';
import type { CheckedRequest } from '../../model/request.js';
import { toJson } from '../../model/to-json.js';
import type { CardLink } from '../context.js';
import { readInput } from '../shared/json-input.js';

const outcomeSchema = cleaned(
  withoutNulls,
  z.object({
    requestId: cleaned((id) => (typeof id === 'number' ? String(id) : id), z.string()),
    key: z.string(),
    status: z.enum(STATUSES),
    progress: z.optional(z.number()),
    text: z.optional(z.string()),
    ui: z.optional(matching<Outcome['ui']>(isObject, 'a card')),
  }),
);

export function checkOutcomes(value: unknown, field: string): Outcome[] {
  return check(z.array(outcomeSchema), toJson(value, field), field);
}

function readRequest(source: unknown): [request: CheckedRequest, named: boolean] | undefined {
  try {
    if (source instanceof Error) throw source;
    const input = readInput(source, 'request');
    if (input === undefined) return undefined;
    const request = checkRequest(input);
    return [request, isObject(input) && (input.id ?? null) !== null];
  } catch (error) {
    return [unreadableRequest(error), false];
  }
}

/** The state of a card that stands alone. */
export class OwnRequest {
  private confirmation?: Confirmation;
  private source: unknown;
  private request?: CheckedRequest;
  /** How often each request without an id has been asked, so that old outcomes do not answer a new asking. */
  private readonly askings = new Map<string, number>();
  private cards = 0;
  private applied = new Map<string, Outcome[]>();

  constructor(private readonly onChange: () => void) {}

  get link(): CardLink | undefined {
    const { confirmation } = this;
    return confirmation && { id: `own-${this.cards}`, confirmation, act: this.act };
  }

  /** Forgets the request, so that an equal one asks again. */
  clear(): void {
    this.source = this.request = this.confirmation = undefined;
  }

  /** Takes what the host gave. An equal request changes nothing. */
  setRequest(source: unknown): void {
    if (source === this.source) return;
    const [request, named] = readRequest(source) ?? [];
    if (!request) return this.clear();
    this.source = source;
    const before = this.request;
    this.request = request;
    // The id of a request that has none follows the order of its keys, which must not count.
    if (before && equal(before, named ? request : { ...request, id: before.id })) {
      this.request = before;
      return;
    }

    const previous = before?.id === request.id && isOpen(this.confirmation!) ? this.confirmation : undefined;
    // Framing can change after the decision, but only other calls are a new question.
    if (before?.id === request.id && !previous && equal(callsOf(before), callsOf(request))) return;
    const asking = named ? 1 : (this.askings.get(request.id) ?? 0) + 1;
    if (!named) this.askings.set(request.id, asking);
    const id = asking > 1 ? `${request.id}-${asking}` : request.id;
    this.confirmation = openConfirmation({ ...request, id }, { edits: true, reasons: true }, Date.now(), previous);
    if (!previous) this.cards++;
    // Outcomes under a reused id were about the earlier calls.
    if (before?.id !== request.id) this.applied = new Map();
  }

  /** Applies the outcomes that are new. A framework may set the same list again at any time. */
  setOutcomes(outcomes: readonly Outcome[]): void {
    const byKey = new Map<string, Outcome[]>();
    for (const outcome of outcomes) {
      if (outcome.requestId === this.confirmation?.request.id)
        byKey.set(outcome.key, [...(byKey.get(outcome.key) ?? []), outcome]);
    }
    const fresh = [...byKey]
      .filter(([key, list]) => !equal(list, this.applied.get(key)))
      .map(([, list]) => list.at(-1)!);
    this.applied = byKey;

    for (const report of fresh)
      if (report.status !== 'pending') this.reduce({ type: 'report', key: report.key, report });
    const refused = fresh.filter(({ status }) => status === 'pending');
    const message = [...new Set(refused.map(({ text }) => text).filter(Boolean))].join('\n');
    if (refused.length)
      this.reduce({ type: 'reopen', keys: refused.map(({ key }) => key), error: message ? { message } : undefined });
  }

  private readonly act: CardLink['act'] = (action, onDecided) => {
    const before = this.confirmation;
    this.reduce(action);
    this.onChange();
    if (this.confirmation && this.confirmation.attempts !== before?.attempts) onDecided?.(this.confirmation);
  };

  private reduce(action: CardAction): void {
    this.confirmation &&= reduceConfirmation(this.confirmation, action, Date.now());
  }
}

function callsOf({ calls }: CheckedRequest): unknown {
  return calls.map(({ name, id, config, payload }) => [name, id, config, payload]);
}
