import { localizerFor } from '../../model/localized-text.js';

// Apart from words.ts, because page tools need none of these.
export const strings = {
  runArgumentsNotObject: 'The arguments must be an object.',
  runUnknownRequest: 'This request is not on record, so nothing ran. Ask again.',
  runUnknownDependency: 'It depends on "{id}", which is not an earlier call of the same batch.',
  runBusy: 'This conversation moved on somewhere else. Send your message again.',
  runTooManyCalls: 'The assistant proposed more than {limit} calls at once. None of them ran.',
  runCancelled: 'This was cancelled.',
  explainNoSelection: 'Select something on the page first, and then ask about it.',
  explainMismatch:
    '“{label}” has changed, so the selection is out of date: {field} was {named}, and is now {found}. Select it again.',
  explainNotCollected: '{name} could not be read.',
  explainNoFacts: 'Nothing is on record for this selection.',
  explainProviderFailed: '{provider} could not compose an answer.',
  planVersion: '{title} (version {version})',
  planTooLong: 'The plan has {count} steps. The limit is {limit}.',
  planStepTwice: 'Two steps of the plan have the id "{id}".',
  planBadStep: 'Step "{id}" of the plan cannot run: {cause}',
  planStepTaken: 'It already ran with other arguments. A further change needs a step with a new id.',
  planStepUnknown: 'It may already have taken effect. Check that first.',
  planAllDone: 'Every step of this plan is already done.',
  planOtherSelection: 'This plan has begun on another selection. A plan for this one needs a new id.',
  planContextUnchecked: 'No plan was made, because the selection could not be checked.',
  planStale: 'Skipped, because “{label}” has changed and the plan is stale: {field} was {named}, and is now {found}.',
  planUnchecked: 'Skipped, because it could not be checked that the plan is still current.',
};

export const localized = localizerFor(strings);
