// What is known of an exchange that failed.
import type { LocalizedText } from '../../model/localized-text.js';
import { isRefusal, textOfError } from '../../model/user-facing-error.js';
import type { TurnContext } from '../calls/turn-context.js';
import { localized as runNote } from '../shared/strings.js';
import { localized } from './strings.js';

/** How Node says that a request never left. A browser cannot tell. */
const NEVER_CONNECTED: unknown[] = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN'];
/** The agent, or what stands before it, has given up. After a gateway's timeout it may still be at work. */
const GAVE_UP: unknown[] = ['backendError', 500, 502, 503];
/** Faults in reaching the agent. They are the host's to mend, and may name its addresses or its keys. */
const FOR_THE_HOST = /^(http|header|option|streamMissing|conversationGone)/;

export interface AgentFailure {
  /** What the person is told. */
  note: LocalizedText;
  /** `refused` says that nothing ran, `reported` that the agent said all that it did, and `lost` that it may do more. */
  kind: 'refused' | 'reported' | 'lost';
}

function neverConnected(error: unknown): boolean {
  const { code, cause } = Object(error) as { code?: unknown; cause?: unknown };
  return NEVER_CONNECTED.includes(code) || (cause instanceof Error && neverConnected(cause));
}

/** Reports an error to the host, and judges it by how much was heard of the agent before it. */
export function failureOf(
  run: TurnContext,
  error: unknown,
  heard: { response: boolean; event: boolean },
): AgentFailure {
  if (run.signal.aborted && error === run.signal.reason) return { note: runNote('runCutOff'), kind: 'lost' };
  run.onError(error);
  const said = textOfError(error);
  const note = said.code && !FOR_THE_HOST.test(said.code) ? said : localized('runAgentFailed');
  if (!heard.event && (isRefusal(error) || (!heard.response && neverConnected(error))))
    return { note, kind: 'refused' };
  return { note, kind: GAVE_UP.includes(said.values?.status ?? said.code) ? 'reported' : 'lost' };
}
