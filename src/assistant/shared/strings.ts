import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  runUnknownTool: 'There is no tool named "{name}".',
  runBadArgument: '{field}: {cause}',
  runTooManyDigits: 'This number has more digits than the tool can take exactly.',
  runPageDependency: 'A tool that runs in the page cannot wait for another call. Call it afterwards.',
  runDenied: 'This action is not permitted.',
  runBlocked: 'This action is blocked.',
  runBlockedBecause: 'This action is blocked: {cause}',
  runUnchecked: 'It could not be checked.',
  runSecretNeeded: '{field} is hidden and was not kept. Type it again.',
  runRetype: 'What you typed into a hidden field was not kept. Type it again.',
  runToolChanged: 'The tool has changed since this call was proposed, so the call did not run.',
  runToolAway: 'The tool cannot be reached right now, so the call did not run.',
  runLocked: '{field} cannot be changed.',
  runBadPayload: '{field} is not of the kind that was asked for.',
  runUnanswered: 'The decision leaves out "{id}". Answer every call of the request.',
  runDecidedOtherwise: 'This call was already approved with other values: {values}.',
  runSkipped: 'Skipped, because "{name}" did not succeed.',
  runNeverStarted: 'It was interrupted before it started, and did not run.',
  runCutOff: 'It was interrupted after it started. It may or may not have taken effect.',
  runUnfinished: 'It did not finish in time. It may have taken effect, or may still do so.',
  runUnasked: 'It was interrupted before it could ask, and did not go on.',
  runRecordGone: 'The record of this call was deleted.',
  runIdReused: 'The backend used the call id "{id}" a second time, so this call did not run.',
  runIdTaken: 'The call "{id}" is already on record with another tool or other arguments.',
  runTooManySteps: 'The assistant stopped after {limit} steps without finishing.',
  runCannotResume: "This backend cannot take a page tool's result.",
};

export const localized = localizerFor(strings);
