// This package's server holds the history, and says so. The page then keeps and sends only what is new.
import type { ChatMessage, Turn } from '../../model/transport.js';
import { detailOf, readErrorBody } from '../http.js';
import { withinBudget } from './kept-messages.js';
import { messagesFrom, type AgUiMessage } from './messages.js';
import type { Thread } from './thread.js';

/** How many answered pauses stay, for "Send again" should the server be rolled back to one that cannot be checked. */
const KEPT_PAUSES = 5;

export const holdsHistory = ({ headers }: Response): boolean => headers.get('tool-confirmation-history') === 'held';

/**
 * The id of a run whose message comes without its history. The first release's server refuses it, and runs nothing.
 * Otherwise, after a rollback that lost the conversation, it would start that again with the one message.
 */
export const partialRunId = (id: string): string => `${id}\t`;

/** Whether a server refused a message because it came without its history. */
export async function wantsHistory(response: Response, turn: Turn): Promise<boolean> {
  if (response.status !== 400) return response.status === 428;
  return detailOf(await readErrorBody(response.clone(), turn)).includes('runId');
}

/** Drops all but the latest exchange. */
export function leaveHistoryToLedger(thread: Thread): void {
  const latest = thread.messages.findLastIndex(({ role }) => role === 'user');
  thread.replace(thread.messages.slice(Math.max(latest, 0)));
  thread.earlier = thread.earlier.filter(({ answered }, index, all) => !answered || index >= all.length - KEPT_PAUSES);
}

/** Puts the transcript's words back before the latest exchange, for a server that does not have them after all. */
export function takeHistoryBack(thread: Thread, { history }: Turn): void {
  const isQuestion = ({ role, text }: ChatMessage): boolean => role === 'user' && text === thread.messages[0]?.content;
  const latest = history.findLastIndex(isQuestion);
  const messages = latest < 0 ? messagesFrom(history) : [...messagesFrom(history.slice(0, latest)), ...thread.messages];
  thread.replace(withinBudget(messages));
  thread.isHeld = undefined;
}

/** What the server may not have: the results that the page gave or filled in, or a question that it has not answered. */
export function unheldMessages(thread: Thread, turn: Turn, hasQuestion: boolean): AgUiMessage[] {
  const last = thread.messages.at(-1);
  if (last?.role === 'user') return hasQuestion ? [] : [last];
  const isFromPage = ({ toolCallId = '' }: AgUiMessage): boolean | undefined =>
    !thread.hasRealResult(toolCallId) ||
    turn.pageResults?.some(({ callId }) => callId === toolCallId) ||
    turn.pageTools?.some(({ name }) => name === thread.calls.get(toolCallId)?.function.name);
  return [...thread.results.values()].filter(isFromPage);
}
