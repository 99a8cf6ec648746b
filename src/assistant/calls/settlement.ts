// An operator's word on a call whose outcome was unknown. It stands until the handler's own result comes.
import { asOutcome } from '../../model/localized-text.js';
import type { CallResult } from '../../model/messages.js';
import { localized } from '../shared/strings.js';
import type { CallRecord, Settlement } from './ledger.js';
import type { Patch } from './records.js';

const WORDS = { succeeded: localized('runSettledDone'), failed: localized('runSettledNotDone') };

/** The operator's name and note are for the audit record, so neither the person nor the model gets them. */
export function settled(id: string, settlement: Settlement): Patch {
  const { status } = settlement;
  const content = WORDS[status].message;
  return {
    status,
    settlement,
    display: asOutcome(WORDS[status]),
    result: { type: 'tool_result', tool_use_id: id, content, ...(status === 'failed' && { is_error: true }) },
  };
}

/** The handler's own result would still replace its status. */
export const lacksResult = ({ status, settlement, trail }: CallRecord): boolean =>
  status === 'unknown' || (!!settlement && trail.at(-2)?.status === 'unknown');

/** The same, of a result in the history. */
export const isProvisional = ({ status, block }: CallResult): boolean =>
  status === 'unknown' || Object.values(WORDS).some(({ message }) => message === block.content);
