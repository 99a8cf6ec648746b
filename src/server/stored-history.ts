// The server tells a client that it holds the history. The client may then leave that out of its runs.
import type { Ledger, Scope, Standing } from '../assistant/calls/ledger.js';
import { HttpProblem } from './http.js';
import { localized } from './strings.js';

export const HISTORY_HEADER = 'tool-confirmation-history';

export function markHistoryStored(response: Response): Response {
  response.headers.set(HISTORY_HEADER, 'held');
  return response;
}

/** Refuses to start a conversation without the history that its client has, as after the ledger was replaced. */
export async function requireHistory(ledger: Ledger, scope: Scope, standing: Standing): Promise<void> {
  const isLost = standing === 'new' && (!!ledger.standingOf || !(await ledger.listMessages(scope)).length);
  if (isLost) throw new HttpProblem(428, localized('serverHistoryNeeded'));
}
