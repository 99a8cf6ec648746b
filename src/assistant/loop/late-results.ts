import type { CallResult, Message } from '../../model/messages.js';
import { outcomeOf, resultOf } from '../calls/results.js';
import type { TurnContext } from '../calls/turn-context.js';

/** The history with each result that came after its call was stored as `unknown`. The client is told of them too. */
export function withLateResults(run: TurnContext, messages: readonly Message[]): Promise<Message[]> {
  const latest = async (result: CallResult): Promise<CallResult> => {
    const record = result.status === 'unknown' && (await run.ledger.findCall(run.scope, result.block.tool_use_id));
    if (!record || record.status === 'unknown') return result;
    run.emit(outcomeOf(record));
    return resultOf(record);
  };
  const updated = async (message: Message): Promise<Message> =>
    message.role === 'tool' ? { ...message, results: await Promise.all(message.results.map(latest)) } : message;
  return Promise.all(messages.map(updated));
}
