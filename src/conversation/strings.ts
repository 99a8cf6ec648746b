import { localizerFor } from '../model/localized-text.js';

export const strings = {
  backendSilent: 'The backend sent nothing for {seconds} seconds.',
  callFailed: '{name} failed.',
  filesIgnored: 'The assistant did not get the files of your message.',
  filesLost: 'The message was not sent. Attach its files again.',
  noAnswer: 'The assistant gave no answer.',
  notRunYet: 'This has not run. It still waits for your decision.',
  stillUnknown: 'The server does not know the outcome yet.',
  noResult: 'The backend ended its answer without reporting a result.',
  pageLeft: 'The page was closed or reloaded before the result came.',
  turnStopped: 'You stopped waiting before the result came.',
};

export const localized = localizerFor(strings);
