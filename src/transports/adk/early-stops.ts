// The ways in which an ADK run stops short, other than a confirmation.
import { equal, own, type Json, type JsonObject } from '../../model/json/json.js';
import { earlyEnding, isKnownEnding, type EarlyEnding } from '../early-endings.js';
import { detailOf } from '../http.js';
import { objectOf, textOf } from '../wire.js';
import { localized } from '../strings.js';
import { partsOf } from './prose.js';

/** The function by which a tool asks for a sign-in. Its arguments hold the server's own credentials. */
export const SIGN_IN = 'adk_request_credential';

/** Whether the model's answer ended early. Where it has no content, the reason comes as an error code. */
export function endingOf({ finishReason, errorCode, interrupted }: JsonObject): EarlyEnding | undefined {
  if (interrupted === true) return { note: localized('backendStopped'), isCertain: true };
  return earlyEnding(isKnownEnding(errorCode) ? errorCode : finishReason);
}

/** The error that an event reports, if it is more than a finish reason. */
export function failureOf({ errorMessage, errorCode, error: bare }: JsonObject): string | undefined {
  const error = errorMessage ?? errorCode ?? bare;
  return error && errorCode !== 'STOP' && !isKnownEnding(errorCode) ? detailOf({ error }) : undefined;
}

/** Whether an event says that code which the model ran failed, or ran out of time. */
export const hasFailedCode = (event: JsonObject): boolean =>
  partsOf(event).some(({ codeExecutionResult }) =>
    /FAILED|DEADLINE/.test(textOf(objectOf(codeExecutionResult).outcome) ?? ''),
  );

/** Whether an event is that of a later step, which did not wait for the agent that asked. Parallel ones have other branches. */
export const goesOnAfter = (asking: JsonObject, event: JsonObject): boolean =>
  ![asking.author, 'user'].includes(event.author) && event.branch === asking.branch && partsOf(event).length > 0;

/** The call that a request for a sign-in is about. Python spells the key in both ways. */
export const signInTarget = (args: JsonObject): Json | undefined => args.function_call_id ?? args.functionCallId;

/** Whether an event's response to a call only stands in for a result, until the person has signed in. */
export const awaitsSignIn = ({ actions }: JsonObject, callId: string): boolean =>
  !!own(objectOf(objectOf(actions).requestedAuthConfigs), callId);

/** This is all that an agent which is used as a tool gives, when a tool of its own waits for confirmation. */
export const isEmptyAnswer = (response: Json | undefined): boolean => equal(response, { result: '' });
