import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  runAgentHeld: 'An action is waiting for approval. Wait for the decision, or withdraw it, and then send your message.',
  runAgentBusy: 'The assistant is still working on this conversation. Try again in a moment.',
  runAgentFailed: 'The assistant could not be reached, or did not take the request.',
  runAgentActed:
    'The answer broke off, and the assistant may have acted on your message, so it was not sent again. Check first, and then write again.',
  runAgentNoExplain: 'This assistant cannot explain a selection. Ask it in the chat.',
  runHeldBack: 'This has not run yet. It waits until the other actions of this request are decided.',
  runNeedsOther: 'It did not run, because an action that it needs was not approved.',
};

export const localized = localizerFor(strings);
