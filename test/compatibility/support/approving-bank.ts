// A host's program that uses what came with ledger schema 4: a second approver, and "Don't ask again".
import { historian } from '../../node/assistant/support/fixtures.js';
import { identify } from '../../node/server/support/approvers.js';
import { bank } from '../../node/server/support/bank.js';
import { CENTURY } from './bank.js';

/** More than 500 needs a manager. With `remember`, nothing does, and the card offers a grant. The model is scripted. */
export function approvingBank(ledger, { remember = false } = {}) {
  const approval = ({ amount }) => (amount > 500 ? { by: 'manager', expiresIn: CENTURY } : undefined);
  const tool = remember ? { remember } : { approval };
  return bank({ ledger, identify, tool, assistant: { provider: historian, expiresIn: CENTURY } });
}
