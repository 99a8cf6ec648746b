import { isNumeric, isObject, type Json, type JsonObject } from '../../../model/json/json.js';
import { STATUSES, type Report } from '../../../model/request/decision.js';
import { UserFacingError } from '../../../model/user-facing-error.js';
import type { Events } from '../../sse.js';
import { asText, checkedLater, objectOf, requiredText, textOf } from '../../wire.js';
import type { Dialect } from './dialect.js';

const metadataOf = ({ metadata }: JsonObject): JsonObject => objectOf(metadata);

const ifObject = (value: Json | undefined): JsonObject | undefined => (isObject(value) ? value : undefined);

/** A report in this package's own terms. */
export function reportOf({ status, progress, text, notes, data, ui, prose, granted, approval }: JsonObject): Report {
  return {
    status: STATUSES.find((known) => known === status) ?? 'unknown',
    progress: typeof progress === 'number' ? progress : undefined,
    text: textOf(text),
    ...(Array.isArray(notes) && { notes: checkedLater<Report['notes']>(notes) }),
    ...(typeof data === 'string' && { data }),
    ui: checkedLater(ifObject(ui)),
    prose: prose === true || undefined,
    ...(granted === true && { granted }),
    ...(isObject(approval) && { approval: checkedLater<Report['approval']>(approval) }),
  };
}

/** A run's report, which may add that another decision came first. Its text then has a remark for older widgets. */
function newsOf(outcome: JsonObject): Report {
  const { elsewhere } = outcome;
  const report = reportOf({ status: 'running', ...outcome });
  if (!isObject(elsewhere)) return report;
  return checkedLater({ ...report, text: textOf(elsewhere.text), elsewhere: { config: objectOf(elsewhere.args) } });
}

function* readAnswer(answer: Json): Events {
  yield { type: 'answer', answer };
}

function* readExtra(type: 'source' | 'file', { url, title, name, mediaType, data }: JsonObject): Events {
  // Another server may mean something else by these names.
  if (![url, title, mediaType].some(textOf)) return;
  if (type === 'source') yield { type, url: textOf(url), title: textOf(title) };
  else yield { type, url: textOf(url), name: textOf(name), mediaType: textOf(mediaType), data: textOf(data) };
}

function* readNotice({ message, code, values }: JsonObject): Events {
  if (typeof message !== 'string' || !message) return;
  const slots = Object.entries(objectOf(values)).map(([name, value]): [string, string | number] => [
    name,
    isNumeric(value) ? Number(value) : asText(value),
  ]);
  yield { type: 'error', message, code: textOf(code), values: ifObject(values) && Object.fromEntries(slots) };
}

function* readProgress(progress: JsonObject): Events {
  const callId = requiredText(progress, 'toolCallId', 'tool-progress');
  yield { type: 'outcome', callId, ...newsOf(progress) };
}

/** This package's server. Any other may use the same additions, which docs/backends/ag-ui.md lists. */
export const ownServer: Dialect = {
  isSafeToResend: (interrupts) => interrupts.every((each) => metadataOf(each).safeResend === true) || undefined,

  presentationOf: (interrupt) => ifObject(metadataOf(interrupt).confirmation),
  cardOf: (interrupts) => ifObject(interrupts.map((each) => metadataOf(each).request).find(Boolean)),

  readResult(event) {
    const { outcome } = metadataOf(event);
    return isObject(outcome) ? newsOf(outcome) : undefined;
  },
  readCustom(name, value) {
    if (name === 'answer') return readAnswer(value);
    if (name === 'source' || name === 'file') return readExtra(name, objectOf(value));
    if (name === 'notice') return readNotice(objectOf(value));
    return name === 'tool-progress' ? readProgress(objectOf(value)) : undefined;
  },
  readError({ code, detail }, hasLedger) {
    if (code.startsWith('refused')) return new UserFacingError(detail, { refused: true });
    // What it says of its model or its agent is a whole sentence, with a translation.
    return hasLedger && /^(model|runAgent)[A-Z]/.test(code)
      ? new UserFacingError({ message: detail, code })
      : undefined;
  },
};
