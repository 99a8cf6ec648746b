import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  conversationNotFound: 'This conversation was not found.',
  conversationBusy: 'Something is still running in this conversation. Delete it once that has ended.',
};

export const localized = localizerFor(strings);
