import { equal, type Json } from '../../model/json/json.js';
import { copyJson, toJson } from '../../model/json/to-json.js';
import { asOutcome, type LocalizedText } from '../../model/localized-text.js';
import type { ProposedCall } from '../../model/messages.js';
import type { PlanVersion } from '../../model/plan.js';
import { readersOf, type Collector, type Reader } from '../answers/collector.js';
import { mismatchOf, type Mismatch } from '../answers/mismatch.js';
import type { CallRecord } from '../calls/ledger.js';
import { recordsOf } from '../calls/propose.js';
import type { Patch } from '../calls/records.js';
import type { TurnContext } from '../calls/turn-context.js';
import { attemptsAt, type PlanHistory } from './plan.js';
import { localized } from './strings.js';

/** The first place where any of these collectors finds a context out of date. */
export async function staleness(
  run: TurnContext,
  readers: Reader[],
  context: Json = null,
): Promise<Mismatch | undefined> {
  const asker = { user: run.scope.user, signal: run.signal };
  return (await Promise.all(readers.map((reader) => mismatchOf(reader, context, asker)))).find(Boolean);
}

const hasSucceeded = ({ status }: CallRecord): boolean => status === 'succeeded';

/** A plan's context as its own completed steps have left it. Any other change makes the plan stale. */
export function contextAfter(run: TurnContext, plan: PlanVersion, records: CallRecord[]): Json | undefined {
  const last = records
    .filter(hasSucceeded)
    .sort((a, b) => a.place! - b.place!)
    .at(-1);
  const context = copyJson(last ? last.ranAs?.context : plan.context);
  const tool = last && run.tools.get(last.name);
  if (context === undefined || !tool?.nextContext) return context;
  return toJson(tool.nextContext(context, copyJson(last!.output)), 'nextContext');
}

/** What a plan's guard works from. */
export interface Guarded {
  plan: PlanVersion;
  calls: readonly ProposedCall[];
  versionsOf: PlanHistory;
  collectors: readonly Collector[];
}

/** Just before a step starts: skips it if the plan is stale, and otherwise gives it its command id and context. */
export async function guardStep(run: TurnContext, guarded: Guarded, record: CallRecord): Promise<Patch> {
  const { plan, calls, versionsOf, collectors } = guarded;
  const skip = (why: LocalizedText): Patch => ({ status: 'skipped', display: asOutcome(why) });
  try {
    const records = await recordsOf(run, { id: plan.id, calls });
    const context = contextAfter(run, plan, records);
    const watching = (await readersOf(collectors, plan.context)).map(({ collector }) => collector);
    const readers = await readersOf(watching, context);
    if (readers.length < watching.length) throw new TypeError('nextContext() gave a context that a collector refuses.');
    const mismatch = await staleness(run, readers, context);
    if (mismatch) return skip(localized('planStale', mismatch));

    const { step } = calls.find(({ id }) => id === record.id) ?? {};
    const attempts = await attemptsAt(run, await versionsOf(plan.id), plan.id, step);
    const first = attempts.find(({ ranAs, name, args }) => ranAs && name === record.name && equal(args, record.args));
    return { place: records.filter(hasSucceeded).length, ranAs: { id: first?.id ?? record.id, context } };
  } catch (error) {
    if (!run.signal.aborted) run.onError(error);
    return skip(localized('planUnchecked'));
  }
}
