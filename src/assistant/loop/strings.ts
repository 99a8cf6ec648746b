import { localizerFor } from '../../model/localized-text.js';

// Apart from shared/strings.ts, because page tools need none of these.
export const strings = {
  runArgumentsUnreadable: 'The arguments that the assistant wrote could not be read.',
  runArgumentsNotObject: 'The arguments must be an object.',
  runUnknownRequest: 'This request is not on record, so nothing ran. Ask again.',
  runBusy: 'This conversation moved on somewhere else. Send your message again.',
  runOvertaken: 'This conversation moved on somewhere else, so this answer was not finished.',
  runTooManyCalls: 'The assistant proposed more than {limit} calls at once. None of them ran.',
  runCancelled: 'This was cancelled.',
};

export const localized = localizerFor(strings);
