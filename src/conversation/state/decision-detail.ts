import type { Decision, DecisionDetail, Verdict } from '../../model/request/decision.js';
import { stringify } from '../../model/json/json.js';
import { copyJson } from '../../model/json/to-json.js';
import { currentValues, offersGrant, type CardState, type CallState } from './card-state.js';
import { configsOf } from './configs.js';
import { maskedEdits } from './secret-edits.js';

function decisionOf(confirmation: CardState, row: CallState): Decision {
  const reason = confirmation.reason.trim();
  const { key, name, id } = row.call;
  // A call that ran on an earlier attempt is not approved a second time.
  const approved = !!row.approved && row.selected;
  return {
    key,
    name,
    ...(id !== undefined && { id }),
    approved,
    ...copyJson(currentValues(row)),
    edited: !!row.edits,
    ...(approved && row.remember && offersGrant(confirmation, row) && { remember: true }),
    ...(!approved && reason && { reason }),
  };
}

/** A decided card as the host and the transport hear of it. Each gets its own copy, so neither can change the other's. */
export function detailOf(confirmation: CardState): DecisionDetail {
  const { request, rows, decision } = confirmation;
  const ticked = rows.filter(({ selected }) => selected);
  const configs = configsOf(ticked, false);
  return {
    requestId: request.id,
    tools: ticked.map(({ call }) => call.key),
    configs,
    configsJson: stringify(configs),
    decisions: rows.map((row) => decisionOf(confirmation, row)),
    ...(decision?.cause && { cause: decision.cause }),
  };
}

/** A decided card as its transport gets it. */
export function verdictOf(confirmation: CardState): Verdict {
  const { requestId, decisions, cause } = detailOf(confirmation);
  const forTransport = (decision: Decision, row: CallState): Decision => {
    const masked = maskedEdits(row);
    const answer = row.call.answers?.[decision.approved ? 'confirm' : 'decline'];
    return {
      ...decision,
      ...(masked && { [row.call.payload ? 'maskedPayload' : 'maskedConfig']: masked }),
      ...(answer !== undefined && { answer }),
    };
  };
  return { requestId, decisions: decisions.map((each, index) => forTransport(each, confirmation.rows[index]!)), cause };
}
