import { strings } from '../../elements/tool-confirmation/strings.js';
import type { JsonObject } from '../../model/json/json.js';
import { asOutcome, localizerFor } from '../../model/localized-text.js';
import type { Report } from '../../model/request/decision.js';
import { awaitsResult, type Part } from '../../transports/ai-sdk/history.js';
import { readOutput } from '../../transports/ai-sdk/outputs.js';
import { OUTCOME_UNKNOWN } from '../../transports/model-notes.js';
import { MOVED_ON, wasSent, type ApprovalAnswer } from './answers.js';

interface Circumstances {
  /** What the user answered on this page. */
  answer?: ApprovalAnswer;
  /** The part is in the chat's last message. */
  isLatest: boolean;
  isBusy: boolean;
}

const PASSED_OVER: Report = { status: 'declined', ...asOutcome(localizerFor(strings)('superseded')) };

/** Where the call of a tool part stands. Nothing, while it waits for the user. */
export function reportOn(part: Part, { answer, isLatest, isBusy }: Circumstances): Report | undefined {
  const { state, approval, errorText, preliminary } = part;
  if (state === 'approval-requested') {
    if (answer?.approved === false) return { status: 'declined' };
    if (!isLatest) return answer && wasSent(answer) ? { status: 'unknown' } : PASSED_OVER;
    return answer && { status: 'confirmed' };
  }
  if (state === 'output-denied' && approval?.reason === MOVED_ON) return PASSED_OVER;
  if (state === 'output-error' && errorText === OUTCOME_UNKNOWN) return { status: 'unknown' };

  // A call that was answered here is given its ending when its request is over.
  const mayYetEnd = !!answer || (isLatest && isBusy);
  if (awaitsResult(part)) {
    if (approval?.approved === false) return { status: 'declined' };
    return { status: mayYetEnd ? 'confirmed' : 'unknown' };
  }
  if (preliminary && !mayYetEnd) return { status: 'unknown' };
  // A part that has a result holds the fields of the chunk that brought it.
  return readOutput({ ...(part as JsonObject), type: `tool-${state}` }, { ...part });
}
