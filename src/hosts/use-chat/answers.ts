// Answers go out through `setMessages` and `sendMessage`. After `addToolApprovalResponse` the SDK may or may not send
// them itself, and a hook cannot ask which.
import { noteSent, sentApproval } from '../../elements/shared/sent-log.js';
import { fingerprint } from '../../model/id.js';
import { awaitsResult, closeCall, type Part } from '../../transports/ai-sdk/history.js';
import { changeMessages, isBusy, wasAsked, type ChatHelpers, type Message } from './chat.js';

export interface ApprovalAnswer {
  approved: boolean;
  reason?: string;
}

/** What the model is told of a call that the user passed over. No person reads this. */
export const MOVED_ON = 'The user wrote a new message instead, so this call did not run.';

/**
 * The answers of calls that have not ended. They stay out of the chat until they are sent, so that one which is still
 * here when the chat moves on is known not to have run.
 */
const answers = new Map<string, ApprovalAnswer>();

/** The answers that have gone out. One is still in `answers` if its card was taken away before the call ended. */
const sentAnswers = new WeakSet<ApprovalAnswer>();

export const wasSent = (answer: ApprovalAnswer): boolean => sentAnswers.has(answer);

/** An answer is to these arguments alone. */
const keyOf = (chat: ChatHelpers, message: Message, { type, toolName, toolCallId, approval, input }: Part): string =>
  JSON.stringify([chat.id, message.id, type, toolName, toolCallId, approval?.id, input]);

/**
 * A backend may give the same ids in every chat, and `useChat` makes a chat's id anew on each page unless it is given
 * one. So it is the id of the message before, which the page made, that tells chats apart.
 */
function storedNameOf({ messages }: ChatHelpers, message: Message, { toolCallId, approval }: Part): string {
  const before = messages[messages.findLastIndex(({ id }) => id === message.id) - 1];
  return fingerprint(JSON.stringify([before?.id, message.id, toolCallId, approval?.id]));
}

/** What the user answered here, or what this browser has sent for a call that a restored copy asks about again. */
export function answerTo(chat: ChatHelpers, message: Message, part: Part): ApprovalAnswer | undefined {
  const own = answers.get(keyOf(chat, message, part));
  if (part.state !== 'approval-requested' || (own && wasSent(own))) return own;
  const approved = sentApproval(storedNameOf(chat, message, part));
  if (approved === undefined) return own;
  const earlier = { approved };
  sentAnswers.add(earlier);
  return earlier;
}

export const forgetAnswer = (...call: Parameters<typeof keyOf>): void => void answers.delete(keyOf(...call));

/** Keeps the first answer to a call. */
export function keepAnswer(chat: ChatHelpers, message: Message, part: Part, answer: ApprovalAnswer): void {
  if (part.state === 'approval-requested' && !answerTo(chat, message, part))
    answers.set(keyOf(chat, message, part), answer);
}

/** Whether a call has yet to get its final result. */
export const isOpen = (part: Part): boolean => awaitsResult(part) || !!part.preliminary;

/** Whether the server would fail on a call, because the user or the page has yet to answer it. */
const holdsUp = ({ state, providerExecuted }: Part): boolean =>
  state === 'approval-requested' || (state === 'input-available' && !providerExecuted);

function changeParts(chat: ChatHelpers, id: string, change: (parts: Part[], message: Message) => Part[]): void {
  changeMessages(chat, (messages) =>
    messages.map((message) => (message.id === id ? { ...message, parts: change(message.parts, message) } : message)),
  );
}

/** The server fails on every later message if a call has no result, and runs an approval that is sent again. */
function ended(part: Part, reason?: string): Part {
  if (!wasAsked(part) || !isOpen(part)) return part;
  const { output: _output, preliminary: _preliminary, ...call } = part;
  return closeCall(part.state === 'approval-requested' ? { ...call, approval: { ...call.approval, reason } } : call);
}

/** Ends a call of a message that is no longer the last. */
export function closePassedOver(chat: ChatHelpers, message: Message, part: Part): void {
  const reason = answerTo(chat, message, part)?.reason ?? MOVED_ON;
  changeParts(chat, message.id, (_parts, current) =>
    withSentCallsEnded(chat, current).parts.map((each) =>
      each.toolCallId === part.toolCallId ? ended(each, reason) : each,
    ),
  );
}

/** The answer that this page has for a call which still asks. */
const unwrittenAnswer = (chat: ChatHelpers, message: Message, part: Part): ApprovalAnswer | undefined =>
  part.state === 'approval-requested' ? answerTo(chat, message, part) : undefined;

const withAnswer = (part: Part, answer: ApprovalAnswer): Part => ({
  ...part,
  state: 'approval-responded',
  approval: { ...part.approval, ...answer },
});

/** An older copy of a message, as a router restores on Back, asks again what was answered. That is not sent twice. */
function withSentCallsEnded(chat: ChatHelpers, message: Message): Message {
  const parts = message.parts.map((part) => {
    const answer = unwrittenAnswer(chat, message, part);
    return answer && wasSent(answer) ? ended(withAnswer(part, answer)) : part;
  });
  return parts.some((part, index) => part !== message.parts[index]) ? { ...message, parts } : message;
}

/** The last message with its answers written in, if it has any and waits for no more. */
function answered(chat: ChatHelpers, message: Message): Message | undefined {
  const parts = message.parts.map((part) => {
    const answer = unwrittenAnswer(chat, message, part);
    return answer ? withAnswer(part, answer) : part;
  });
  const hasNews = parts.some((part, index) => part !== message.parts[index]);
  // If a reply ends with no result, `sendAutomaticallyWhen` would send the approvals again. It reads only the last step.
  return hasNews && !parts.some(holdsUp) ? { ...message, parts: [...parts, { type: 'step-start' }] } : undefined;
}

/** Sends the last message's answers once they are complete. It can be called any number of times. */
export async function sendAnswers(chat: ChatHelpers): Promise<void> {
  if (isBusy(chat)) return;
  let sent: Message | undefined;
  changeMessages(chat, (messages) => {
    if (!messages.length) return messages;
    const last = withSentCallsEnded(chat, messages.at(-1)!);
    sent = answered(chat, last);
    const changed = sent ?? last;
    return changed === messages.at(-1) ? messages : messages.with(-1, changed);
  });
  if (!sent) return;
  for (const part of sent.parts) {
    const answer = answerTo(chat, sent, part);
    if (!answer) continue;
    sentAnswers.add(answer);
    noteSent(storedNameOf(chat, sent, part), answer.approved);
  }

  const added = sent.parts.length - 1;
  try {
    await chat.sendMessage();
  } finally {
    changeParts(chat, sent.id, (parts) => {
      const isSpare = parts.slice(added, added + 2).every(({ type }) => type === 'step-start');
      return [...parts.slice(0, added).map((part) => ended(part)), ...parts.slice(isSpare ? added + 1 : added)];
    });
  }
}
