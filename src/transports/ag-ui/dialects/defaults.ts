// What holds where no dialect says otherwise.
import type { JsonObject } from '../../../model/json/json.js';
import type { Report } from '../../../model/request/decision.js';
import { freeFormAnswer } from '../../free-form.js';
import { judgeResult, type Circumstances } from '../../results.js';
import { asText, jsonOrText, textOf } from '../../wire.js';
import { UNANSWERED, type AnswerFormat } from './dialect.js';

export const standardAnswerFormats: Record<string, AnswerFormat> = {
  approval({ takesReason }, { decision, isWithdrawn }) {
    if (isWithdrawn) return undefined;
    const { approved = false, edited, config, payload, reason } = decision ?? {};
    if (!approved) return { approved, reason: (takesReason && reason) || undefined };
    return { approved, payload, editedArgs: edited && !payload ? config : undefined };
  },
  boolean: (_, { decision, isWithdrawn }) => (isWithdrawn ? undefined : (decision?.approved ?? false)),
  /** The form's object. */
  form: (_, { decision }) => (decision?.approved ? (decision.config ?? {}) : undefined),
  /** The form's one value. */
  value: (_, { decision }) => (decision?.approved ? (decision.config?.value ?? null) : undefined),
  /** What the host's catalog says. Without that, no answer is known to mean no. */
  free(_, { decision }) {
    const answer = freeFormAnswer(decision);
    return answer === undefined ? UNANSWERED : answer;
  },
};

/** What a `TOOL_CALL_RESULT` reports. */
export function standardResult({ content, error }: JsonObject, known: Circumstances): Report {
  const result = jsonOrText(asText(content ?? ''));
  return error ? judgeResult(textOf(error) || result, { ...known, mark: 'error' }) : judgeResult(result, known);
}
