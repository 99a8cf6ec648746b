import { copyJson } from '../../model/json/to-json.js';
import type { CallResult, Message } from '../../model/messages.js';

function copyResult(result: CallResult): CallResult {
  const { output, ...others } = Object.getOwnPropertyDescriptors(result);
  if (!output?.get) return copyJson(result);
  return Object.defineProperty(copyJson(Object.defineProperties({}, others)), 'output', output) as CallResult;
}

/** A deep copy. A ledger may read a large `output` anew each time that it is asked for, and such a one stays unread. */
export function copyMessages(messages: readonly Message[]): Message[] {
  return messages.map((message) =>
    message.role === 'tool' ? { ...message, results: message.results.map(copyResult) } : copyJson(message),
  );
}
