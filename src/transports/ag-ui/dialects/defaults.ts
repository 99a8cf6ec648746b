// What holds where no dialect says otherwise.
import type { JsonObject } from '../../../model/json/json.js';
import type { Decision, Report } from '../../../model/request/decision.js';
import { freeFormAnswer } from '../../free-form.js';
import { judgeResult, type Circumstances } from '../../results.js';
import { asText, jsonOrText, textOf } from '../../wire.js';
import { UNANSWERED, type AnswerFormat } from './dialect.js';

const approval: AnswerFormat = ({ takesReason }, { decision, isWithdrawn }) => {
  if (isWithdrawn) return undefined;
  const { approved = false, edited, config, payload, reason, remember } = decision ?? {};
  if (!approved) return { approved, reason: (takesReason && reason) || undefined };
  return { approved, payload, editedArgs: edited && !payload ? config : undefined, ...(remember && { remember }) };
};

const boolean: AnswerFormat = (_, { decision, isWithdrawn }) => (isWithdrawn ? undefined : !!decision?.approved);

/** What the person filled in. Beside a call's arguments, that is its payload. */
const formOf = ({ payload, config }: Decision): JsonObject => payload ?? config ?? {};

export const standardAnswerFormats: Record<string, AnswerFormat> = {
  approval,
  boolean,
  /** Some servers read `approved` here and some a boolean. This yes is truthy, and this no has no `approved`. */
  'call-confirmation': (interrupt, reply, batch) =>
    (reply.decision?.approved ? approval : boolean)(interrupt, reply, batch),
  /** An approval that needs more fields. */
  'approval-form': (interrupt, reply, batch) =>
    reply.decision?.approved ? { ...formOf(reply.decision), approved: true } : approval(interrupt, reply, batch),
  /** The form's object. */
  form: (_, { decision }) => (decision?.approved ? formOf(decision) : undefined),
  /** The form's one value. */
  value: (_, { decision }) => (decision?.approved ? (formOf(decision).value ?? null) : undefined),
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
