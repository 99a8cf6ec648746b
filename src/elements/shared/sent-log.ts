// The answers that this browser has sent from a `useChat` page. Messages that were saved before an answer ask for it
// again after a reload or in another tab, and the SDK's server would run the call a second time.

const KEY = 'tool-confirmation-answers';
const KEPT_ANSWERS = 500;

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
export const sentApproval = (name: string): boolean | undefined => readLog().get(name);

export function noteSent(name: string, approved: boolean): void {
  const log = [...readLog().set(name, approved)];
  try {
    localStorage.setItem(KEY, JSON.stringify(log.slice(-KEPT_ANSWERS)));
  } catch {
    // Storage is blocked or full. This page still remembers.
  }
}
