import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  runUnknownDependency: 'It depends on "{id}", which is not an earlier call of the same batch.',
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
