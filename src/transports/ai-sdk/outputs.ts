import { asOutcome } from '../../model/localized-text.js';
import type { Report } from '../../model/request/decision.js';
import type { JsonObject } from '../../model/json/json.js';
import { judgeResult } from '../results.js';
import { asText, assign, objectOf, requiredText, textOf } from '../wire.js';
import type { Part } from './history.js';
import { localized } from './strings.js';

/** Writes an output chunk into its call's part, and gives what it reports. */
export function readOutput(chunk: JsonObject, part: Part): Report {
  const { output = null, errorText = '', preliminary, providerExecuted, providerMetadata, toolMetadata } = chunk;
  const { approved, reason, isAutomatic } = objectOf(part.approval);

  if (chunk.type === 'tool-output-denied') {
    // The server's schema allows this state only beside a rejection.
    const approval = { id: requiredText(chunk, 'toolCallId'), ...part.approval, approved: false };
    Object.assign(part, { state: 'output-denied', approval });
    if (approved === false && !isAutomatic) return { status: 'declined' };
    const text = textOf(reason);
    const why = text === undefined ? asOutcome(localized('aiSdkDenied')) : { text };
    return { status: approved ? 'failed' : 'declined', ...why };
  }
  // And a result only beside an approval, or none.
  if (!approved) delete part.approval;
  delete part.preliminary;
  assign(part, { preliminary, providerExecuted, toolMetadata, resultProviderMetadata: providerMetadata });
  if (chunk.type !== 'tool-output-available') {
    delete part.output;
    Object.assign(part, { state: 'output-error', errorText });
    return { status: approved === false ? 'declined' : 'failed', text: asText(errorText) };
  }
  Object.assign(part, { state: 'output-available', output });
  if (preliminary) return { status: 'running', text: asText(output) };
  // Some servers write a rejection as the tool's output.
  const answer = typeof approved === 'boolean' ? approved : undefined;
  return judgeResult(output, { approved: answer, reason: textOf(reason), mark: 'output' });
}
