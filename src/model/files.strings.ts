import { localizerFor } from './localized-text.js';

export const strings = {
  fileNone: '{name} cannot be sent: this assistant does not take files.',
  fileType: '{name} is not a type of file that can be sent. These can: {types}.',
  fileSize: '{name} is too large. The limit is {limit} for the files of one message.',
  fileCount: '{name} is one file too many. The limit is {limit} for one message.',
  fileEmpty: '{name} is empty.',
  fileUnreadable: '{name} could not be read.',
};

export const localized = localizerFor(strings);
