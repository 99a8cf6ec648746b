// A handler that caught its own `requestConfirmation` keeps its card. Nobody knows what it did after the `catch`, so
// nobody is told that the call did not run.
import { stringify } from '../../model/json/json.js';
import { asOutcome } from '../../model/localized-text.js';
import type { CallStatus } from '../../model/request/decision.js';
import { localized } from '../shared/strings.js';
import type { CallRecord } from './ledger.js';

/** The endings whose usual words say that nothing was done. */
const WITHOUT_EFFECT: CallStatus[] = ['declined', 'expired', 'skipped', 'stopped'];

const isInDoubt = ({ wentOn, status }: CallRecord): boolean => !!wentOn && WITHOUT_EFFECT.includes(status);

/** What the person is told of how a call ended. */
export const shownEndingOf = (record: CallRecord): CallRecord['display'] =>
  isInDoubt(record) ? asOutcome(localized('runWentOn')) : record.display;

/** What the model hears in place of an ending that would say that nothing was done. */
export function wentOnEnding(record: CallRecord): string | undefined {
  if (!isInDoubt(record)) return undefined;
  const { status, reason, output } = record;
  const sentences = [
    `The call ended as ${status}, but the tool had gone on without waiting for the answer, so it may have taken effect.`,
    'Do not try it again; ask the person to check.',
    reason && `The person's reason: ${reason}`,
    output !== undefined && `The tool answered: ${stringify(output)}`,
  ];
  return sentences.filter(Boolean).join(' ');
}
