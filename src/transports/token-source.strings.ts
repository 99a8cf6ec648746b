import { localizerFor } from '../model/localized-text.js';

export const strings = {
  tokenUnreachable: 'Your sign-in could not be checked. Check your connection.',
  tokenSignedOut: 'You are not signed in. Sign in and try again.',
  tokenMissing: 'Your sign-in could not be checked: token-url gave no token (HTTP {status}).',
  tokenOtherUser: 'Someone else has signed in, so nothing was sent.',
};

export const localized = localizerFor(strings);
