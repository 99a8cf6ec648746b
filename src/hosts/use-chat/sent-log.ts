// The answers that this browser has sent. Messages that were saved before an answer ask for it again after a reload,
// or in another tab, and the SDK's server would run the call a second time.
import { fingerprint } from '../../model/id.js';
import type { Part } from '../../transports/ai-sdk/history.js';
import type { Message } from './chat.js';

const KEY = 'tool-confirmation-answers';
const KEPT_ANSWERS = 500;

/** It leaves out the chat's id, which `useChat` makes anew on each page unless it is given one. */
const nameOf = (message: Message, { toolCallId, approval }: Part): string =>
  fingerprint(JSON.stringify([message.id, toolCallId, approval?.id]));

/** Whether each call was approved, by its name. The oldest is first. */
function readLog(): Map<string, boolean> {
  try {
    return new Map(JSON.parse(localStorage.getItem(KEY) ?? '[]') as [string, boolean][]);
  } catch {
    // Storage is blocked or damaged, or this is a server.
    return new Map();
  }
}

/** Whether the answer that was sent for a call approved it. Nothing, if none is known. */
export const sentApproval = (message: Message, part: Part): boolean | undefined => readLog().get(nameOf(message, part));

export function noteSent(message: Message, part: Part, approved: boolean): void {
  const log = [...readLog().set(nameOf(message, part), approved)];
  try {
    localStorage.setItem(KEY, JSON.stringify(log.slice(-KEPT_ANSWERS)));
  } catch {
    // Storage is blocked or full. This page still remembers.
  }
}
