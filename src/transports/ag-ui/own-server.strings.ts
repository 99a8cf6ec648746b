import { notesFrom } from '../../model/localized-text.js';

export const words = {
  conversationGone: 'Nothing ran. That conversation was deleted, or belongs to another sign-in.',
};

export const note = notesFrom(words);
