import { localizerFor } from '../localized-text.js';

export const strings = {
  answerUnresolved: 'The answer is not shown, because it cites evidence that is not there: "{id}".',
  answerOtherContext: 'The answer is not shown, because it is about another selection than the one you asked about.',
  answerEvidenceTwice: 'The answer is not shown, because two pieces of its evidence have the id "{id}".',
  answerTooLong: '{field} has {count} items. The limit is {limit}.',
};

export const localized = localizerFor(strings);
