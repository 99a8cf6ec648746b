import { notesOf } from '../../model/localized-text.js';
import { keysOf } from '../../model/request/check-request.js';
import { isWaiting } from '../../model/request/status.js';
import { localized } from '../shared/strings.js';
import type { OpenRequest } from './events.js';
import { isGrantable, offersGrant } from './grants.js';
import type { CallRecord } from './ledger.js';
import { forCall, type Batch, type TurnContext } from './turn-context.js';

const RUNS_AGAIN = localized('runWentOnAsks');

/** A batch asks again, under a new id, each time that one of its handlers does. */
export const requestIdOf = (batch: Batch, { round }: CallRecord): string => `${batch.id}.${round}`;

export const isRequestOf = (batchId: string, requestId: string): boolean => requestId.startsWith(`${batchId}.`);

/**
 * The request for the calls of a batch that wait for the person, if any do.
 * It is made from the ledger alone, so every exchange that makes it makes the same one.
 */
export function requestFor(run: TurnContext, batch: Batch, records: readonly CallRecord[]): OpenRequest | undefined {
  const waiting = records.filter((record) => isWaiting(record) && !record.inPage);
  if (!waiting.length) return undefined;
  const keys = new Map(keysOf(waiting.map(({ name }) => name)).map((key, index) => [waiting[index]!.id, key]));
  const proposed = new Map(batch.calls.map((call) => [call.id, call]));

  const tools = waiting.map((record) => {
    const { id, name, args, ui, status, question } = record;
    const tool = forCall(run, id).tools.get(name);
    const { title, description, risk, formats, choices, editable, confirmLabel, cancelLabel, parameters } = tool ?? {};
    const dependsOn = proposed.get(id)?.dependsOn?.flatMap((other) => keys.get(other) ?? []);
    const { payload, schema, yesOnly, hint, fault } = question ?? {};
    const remarks = [fault, record.wentOn && RUNS_AGAIN.message].filter(Boolean);
    const fields = {
      ...{ id, name, config: args, title, description, risk, formats, choices, confirmLabel, cancelLabel, ui },
      ...tool?.cardFields,
      // With a payload, the form is about the payload and not about the arguments.
      ...(payload ? { payload, schema } : { schema: parameters, editable: yesOnly ? false : editable }),
      ...(question && { hint: remarks.length ? [hint, ...remarks].join(' ').trim() : hint }),
      ...(status === 'blocked' && { blocked: true }),
      ...(offersGrant(record) && isGrantable(tool) && { remember: true }),
      ...(dependsOn?.length && { dependsOn }),
    };
    return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as typeof fields;
  });
  const deadline = Math.min(...waiting.map((record) => record.deadline ?? Infinity));
  const notes = waiting.flatMap(({ question, wentOn }) => [
    ...(question?.retype ? [localized('runRetype')] : (question?.notes ?? [])),
    ...(wentOn ? [RUNS_AGAIN] : []),
  ]);
  return {
    id: requestIdOf(batch, waiting[0]!),
    tools,
    ...notesOf(...notes),
    ...(deadline < Infinity && { expiresAt: new Date(deadline).toISOString() }),
  };
}
