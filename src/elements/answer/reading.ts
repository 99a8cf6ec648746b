import type { AnswerEntry } from '../../conversation/state/conversation.js';
import type { HostNotification } from '../../conversation/state/notifications.js';
import { checkAnswer } from '../../model/answer/answer-check.js';
import { answerText, type Answer } from '../../model/answer/answer.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { textOfError } from '../../model/user-facing-error.js';

/** An answer that passed every check, or why it is not shown. */
export type Reading = { answer: Answer; fault?: undefined } | { answer?: undefined; fault: LocalizedText };

/** A cache: an entry never changes. */
const readings = new WeakMap<AnswerEntry, Reading>();

function read({ answer, context }: AnswerEntry): Reading {
  try {
    return { answer: checkAnswer(answer, context) };
  } catch (error) {
    return { fault: textOfError(error) };
  }
}

/** Checks an entry, once. */
export function readingOf(entry: AnswerEntry): Reading {
  if (!readings.has(entry)) readings.set(entry, read(entry));
  return readings.get(entry)!;
}

/** Gives nothing for an answer that is not shown. */
export function textOfAnswer(entry: AnswerEntry): string | undefined {
  const { answer } = readingOf(entry);
  return answer && answerText(answer);
}

/** What the host and screen readers hear of an answer. */
export function notificationOf(entry: AnswerEntry & { messageId: string }): HostNotification {
  const { answer, fault } = readingOf(entry);
  return answer
    ? { type: 'message', message: { id: entry.messageId, role: 'assistant', text: answerText(answer) } }
    : { type: 'error', note: fault };
}
