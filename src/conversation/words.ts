import { notesFrom } from '../model/phrases.js';

export const words = {
  backendSilent: 'The backend sent nothing for {seconds} seconds.',
  callFailed: '{name} failed.',
  noResult: 'The backend ended its answer without reporting a result.',
  pageLeft: 'The page was closed or reloaded before the result came.',
  turnStopped: 'You stopped waiting before the result came.',
};

export const note = notesFrom(words);
