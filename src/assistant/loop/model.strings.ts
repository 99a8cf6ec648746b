import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  modelLength: 'This reply reached its length limit and was cut short. Any action that it was preparing did not run.',
  modelRefused: 'The assistant refused to finish this reply. Any action that it was preparing did not run.',
  modelCutOff: 'This reply ended early. Any action that it was preparing did not run.',
  modelEmpty: 'The assistant gave no answer.',
  modelTimeout: 'The assistant took too long to answer.',
  modelBusy: 'The assistant is busy, or has reached its usage limit. Wait a while, then try again.',
  modelContextFull: 'This conversation is too long for the assistant. Start a new conversation.',
};

export const localized = localizerFor(strings);
