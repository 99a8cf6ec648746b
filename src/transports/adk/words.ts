import { notesFrom } from '../../model/phrases.js';

export const words = {
  adkSessionLost: 'The server no longer has this conversation, so the assistant starts afresh.',
  adkUnsupportedPause: 'The assistant waits for {name}, which this chat cannot answer.',
};

export const note = notesFrom(words);
