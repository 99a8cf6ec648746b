import { isWaiting } from '../../model/request/status.js';
import { textOfError } from '../../model/user-facing-error.js';
import { backgroundTimer, within } from '../shared/time-limit.js';
import type { CallRecord, Ledger } from './ledger.js';
import { updateCallIf, ENDED_UNASKED, type Patch } from './records.js';
import { lacksResult } from './settlement.js';

const FIRST_PAUSE = 100;
const LONGEST_PAUSE = 500;
/** About an hour. */
const MAX_TRIES = 7200;
/** How long the caller waits for a ledger that is away. The tries go on after that. */
const PATIENCE = 5000;

const ERASED: unknown[] = ['runRecordGone', 'serverErased'];

interface Recorder {
  ledger: Ledger;
  onError(error: unknown): void;
}

/** A result that comes after the call was given up for lost, or settled, is still the truth. Nobody waits for a question by then. */
async function write(ledger: Ledger, record: CallRecord, patch: Patch): Promise<CallRecord> {
  const isRunning = (current: CallRecord): boolean => current.status === 'running' && current.round === record.round;
  const isOpen = (current: CallRecord): boolean => lacksResult(current) && current.round === record.round;
  const inTime = await updateCallIf(ledger, record, isRunning, { display: undefined, ...patch });
  if (inTime.won || patch.status === 'unknown' || patch.wentOn) return inTime.record;
  const late = isWaiting({ ...record, ...patch }) ? ENDED_UNASKED : patch;
  return (await updateCallIf(ledger, inTime.record, isOpen, { display: undefined, result: undefined, ...late })).record;
}

async function keepTrying({ ledger, onError }: Recorder, record: CallRecord, patch: Patch): Promise<CallRecord> {
  for (let tries = 1, pause = FIRST_PAUSE; ; tries++, pause = Math.min(pause * 2, LONGEST_PAUSE)) {
    try {
      // A write that went through unheard is found by the next try, which then changes nothing.
      return await write(ledger, record, patch);
    } catch (error) {
      if (ERASED.includes(textOfError(error).code)) throw error;
      if (tries === 1 || tries === MAX_TRIES) onError(error);
      if (tries === MAX_TRIES) throw error;
    }
    await new Promise<void>((resolve) => backgroundTimer(resolve, pause));
  }
}

/** Records how a run ended. Only this process knows that, so a ledger that is away is tried until it is back. */
export async function recordResult(recorder: Recorder, record: CallRecord, patch: Patch): Promise<CallRecord> {
  const written = await within(PATIENCE, keepTrying(recorder, record, patch));
  if (!written) throw new Error(`The result of ${record.name} is not stored yet, and is being tried again.`);
  return written.value;
}
