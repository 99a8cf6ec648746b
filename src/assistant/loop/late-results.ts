import type { CallResult, Message } from '../../model/messages.js';
import { isFinal } from '../../model/request/status.js';
import type { CallRecord } from '../calls/ledger.js';
import { enforceDeadline, updateCallIf } from '../calls/records.js';
import { outcomeOf, resultOf } from '../calls/results.js';
import { isProvisional } from '../calls/settlement.js';
import type { TurnContext } from '../calls/turn-context.js';

/** Most calls that await approval end late, so the end of one is told in one turn, and not in all that follow. */
async function isNews({ ledger }: TurnContext, record: CallRecord): Promise<boolean> {
  if (!record.approval || !isFinal(record)) return isFinal(record);
  const isUntold = ({ approval }: CallRecord): boolean => !approval!.told;
  return (await updateCallIf(ledger, record, isUntold, { approval: { ...record.approval, told: true } })).won;
}

/** The history with the news of each call that was stored as `unknown`, settled or `awaiting`. The client is told of its end too. */
export function withLateResults(run: TurnContext, messages: readonly Message[]): Promise<Message[]> {
  const latest = async (result: CallResult): Promise<CallResult> => {
    const isOpen = isProvisional(result) || result.status === 'awaiting';
    const stored = isOpen && (await run.ledger.findCall(run.scope, result.block.tool_use_id));
    const record = stored && (await enforceDeadline(run.ledger, stored));
    if (!record || (record.status === result.status && !record.settlement)) return result;
    if (await isNews(run, record)) run.emit(outcomeOf(record));
    return resultOf(record);
  };
  const updated = async (message: Message): Promise<Message> =>
    message.role === 'tool' ? { ...message, results: await Promise.all(message.results.map(latest)) } : message;
  return Promise.all(messages.map(updated));
}
