import { recordResult } from '../assistant/calls/record-result.js';
import type { Ledger, Scope } from '../assistant/calls/ledger.js';
import { create, DEFAULT_LEASE, waitForCall, withLease, newRecord } from '../assistant/calls/records.js';
import { atLeastOne } from '../assistant/shared/options.js';
import { localized } from '../assistant/shared/strings.js';
import { outputOf } from '../assistant/tools/output.js';
import { messageOf } from '../assistant/tools/tool-error.js';
import { equal, type JsonObject } from '../model/json/json.js';
import { toJson } from '../model/json/to-json.js';
import { UserFacingError } from '../model/user-facing-error.js';

/** A call of someone else's agent framework. */
export interface OnceCall extends Scope {
  /** The same for a replay, and for no other call of the conversation. A model's own id may not be enough. */
  id: string;
  name: string;
  args: object;
  /** How long after its process dies the call becomes `unknown`, in milliseconds. 15 seconds by default. */
  lease?: number;
}

/**
 * Runs `work` at most once for a user, a conversation and a call id. A repeat waits for the first run, and gets its
 * result as JSON or its error's message. A known id with other arguments throws, and so does a run that was cut off.
 */
export async function runOnce<T>(ledger: Ledger, call: OnceCall, work: () => T | Promise<T>): Promise<T> {
  const { id, name } = call;
  const args = toJson(call.args, 'args') as JsonObject;
  const lease = atLeastOne('lease', call.lease ?? DEFAULT_LEASE);
  const claim = newRecord(call, { id, name, args }, { status: 'running', deadline: Date.now() + lease });
  const { record, won } = await create(ledger, claim);

  if (!won) {
    if (record.name !== name || !equal(record.args, args)) throw new UserFacingError(localized('runIdTaken', { id }));
    const { status, output, display } = await waitForCall(ledger, record);
    if (status === 'succeeded') return output as T;
    throw new UserFacingError(display?.text ?? localized('runCutOff'));
  }

  const recorder = { ledger, lease, onError: console.error };
  let value: T;
  try {
    value = await withLease(recorder, record, async () => work());
  } catch (error) {
    await recordResult(recorder, record, { status: 'failed', display: { text: messageOf(error) } }).catch(
      recorder.onError,
    );
    throw error;
  }
  const output = outputOf(value, name, { ...recorder, tell: messageOf }).json;
  // The work is done, so a ledger that fails now must not make it look failed.
  await recordResult(recorder, record, { status: 'succeeded', output }).catch(recorder.onError);
  return value;
}
