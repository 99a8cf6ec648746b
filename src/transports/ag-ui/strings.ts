import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  conversationGone: 'Nothing ran. That conversation was deleted, or belongs to another sign-in.',
};

export const localized = localizerFor(strings);
