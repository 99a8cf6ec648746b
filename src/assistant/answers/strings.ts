import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  explainNoSelection: 'Select something on the page first, and then ask about it.',
  explainMismatch:
    '“{label}” has changed, so the selection is out of date: {field} was {named}, and is now {found}. Select it again.',
  explainNotCollected: '{name} could not be read.',
  explainNoFacts: 'Nothing is on record for this selection.',
  explainProviderFailed: '{provider} could not compose an answer.',
};

export const localized = localizerFor(strings);
