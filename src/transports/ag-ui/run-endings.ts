// What AG-UI events say of how a run ended.
import type { JsonObject } from '../../model/json/json.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { CallCheck } from '../call-check.js';
import { causeNotes } from '../cause-notes.js';
import { earlyEnding } from '../early-endings.js';
import { detailOf } from '../http.js';
import { objectOf, textOf } from '../wire.js';
import { localized } from '../strings.js';
import { fromDialects } from './dialects/index.js';

/** The error of a `RUN_ERROR`. */
export function runError(
  { type = null, message, error, code, metadata }: JsonObject,
  hasLedger: boolean,
): UserFacingError {
  const detail = detailOf(message ?? error ?? code ?? type);
  const known = fromDialects((dialect) => dialect.readError?.({ code: textOf(code) ?? '', detail }, hasLedger));
  const cause = causeNotes(detail, { ...objectOf(metadata), code: code ?? null });
  return known ?? new UserFacingError({ ...localized('backendError', { detail }), ...cause });
}

/** Checks whether a `RUN_FINISHED` ends an answer that is not whole. The protocol has no finish reason, so servers add one. */
export function checkFinishReason(event: JsonObject, check: CallCheck): void {
  const details = fromDialects((dialect) => dialect.finishDetailsOf?.(event));
  const places = [event, event.metadata, details, event.result].map(objectOf);
  const ending = places.map((place) => earlyEnding(place.finishReason ?? place.finish_reason)).find(Boolean);
  if (ending) check.endEarly(ending);
}

/** Checks a run's last `RUN_FINISHED`. A server may well call a run cancelled that only brought it a refusal. */
export function checkEnding(event: JsonObject, check: CallCheck, wasRefused: boolean): void {
  checkFinishReason(event, check);
  const { type } = objectOf(event.outcome);
  if (type === 'cancelled' && !wasRefused) check.endEarly({ note: localized('backendStopped'), isCertain: true });
  const hitStepLimit = fromDialects((dialect) => dialect.hitStepLimit?.(event));
  if (hitStepLimit && type !== 'interrupt') check.tell(localized('endedAtStepLimit'));
}
