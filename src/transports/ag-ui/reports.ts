// What AG-UI events say of a call's ending, and of a run's.
import { STATUSES, type Report } from '../../model/request/decision.js';
import { isNumeric, isObject, type JsonObject } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { CallCheck } from '../call-check.js';
import { earlyEnding } from '../early-endings.js';
import { detailOf } from '../http.js';
import { judgeResult, type Circumstances } from '../results.js';
import { asText, jsonOrText, objectOf, textOf } from '../wire.js';
import { localized } from '../strings.js';

/** A report in this package's own terms, from a `tool-progress` event or a result's `metadata.outcome`. */
export function reportOf({ status = 'running', progress, text, ui, prose }: JsonObject): Report {
  return {
    status: STATUSES.find((known) => known === status) ?? 'unknown',
    progress: typeof progress === 'number' ? progress : undefined,
    text: textOf(text),
    ui: isObject(ui) ? (ui as unknown as Report['ui']) : undefined,
    prose: prose === true || undefined,
  };
}

/** What a `TOOL_CALL_RESULT` reports. */
export function resultReport({ content, error, metadata }: JsonObject, known: Circumstances): Report {
  const { outcome, tanstack } = objectOf(metadata);
  if (isObject(outcome)) return reportOf(outcome);
  const result = jsonOrText(asText(content ?? ''));
  if (!error && objectOf(tanstack).state !== 'output-error') return judgeResult(result, known);
  return judgeResult(textOf(error) || result, { ...known, mark: 'error' });
}

/** The value of a `CUSTOM` event named `notice`. */
export function noticeOf({ message, code, values }: JsonObject): LocalizedText | undefined {
  if (typeof message !== 'string' || !message) return undefined;
  const slots = Object.entries(objectOf(values)).map(([name, value]): [string, string | number] => [
    name,
    isNumeric(value) ? Number(value) : asText(value),
  ]);
  return { message, code: textOf(code), values: isObject(values) ? Object.fromEntries(slots) : undefined };
}

/** The error of a `RUN_ERROR`. What this package's server says of its model is a whole sentence, with a translation. */
export function runProblem(
  { type = null, message, error, code: given }: JsonObject,
  isOwnServer: boolean,
): UserFacingError {
  const detail = detailOf(message ?? error ?? given ?? type);
  const code = textOf(given) ?? '';
  if (code.startsWith('refused')) return new UserFacingError(detail, { refused: true });
  return new UserFacingError(
    isOwnServer && /^model[A-Z]/.test(code) ? { message: detail, code } : localized('backendError', { detail }),
  );
}

/** Checks whether a `RUN_FINISHED` ends an answer that is not whole. The protocol has no finish reason, so servers add one. */
export function checkFinishReason(event: JsonObject, check: CallCheck): void {
  const metadata = objectOf(event.metadata);
  const places = [event, metadata, objectOf(metadata.tanstack), objectOf(event.result)];
  const ending = places.map((place) => earlyEnding(place.finishReason ?? place.finish_reason)).find(Boolean);
  if (ending) check.endEarly(ending);
}

/** Checks a run's last `RUN_FINISHED`. A server may well call a run cancelled that only brought it a refusal. */
export function checkEnding(event: JsonObject, check: CallCheck, wasRefused: boolean): void {
  checkFinishReason(event, check);
  const { type } = objectOf(event.outcome);
  if (type === 'cancelled' && !wasRefused) check.endEarly({ note: localized('backendStopped'), isCertain: true });
  const { loopStopped, finishReason } = objectOf(objectOf(event.metadata).tanstack);
  if (loopStopped && finishReason === 'tool_calls' && type !== 'interrupt') check.tell(localized('endedAtStepLimit'));
}
