import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  aiSdkUnknownCall: 'The server asked to approve the call "{id}", but never said what that call is.',
  aiSdkNoSuchTool: 'The assistant waits for this page to run {name}, but the page has no such tool.',
  aiSdkDenied: 'The server did not allow this call.',
};

export const localized = localizerFor(strings);
