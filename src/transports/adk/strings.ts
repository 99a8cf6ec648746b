import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  adkSessionLost: 'The server no longer has this conversation, so the assistant starts afresh.',
  adkUnsupportedPause: 'The assistant waits for {name}, which this chat cannot answer.',
  adkNeedsSignIn: 'The assistant waits for you to sign in to another service ({name}), which this chat cannot answer.',
  adkWentOn:
    'Later steps of the assistant went on without waiting for your decision. What they say does not mean that the call has run.',
  adkCodeFailed: 'The code that the assistant ran failed, or took too long.',
  adkEmptyAnswer:
    '{name} gave an empty answer. If it is an agent, one of its tools may be waiting for a confirmation, which ADK does not pass on to this chat.',
};

export const localized = localizerFor(strings);
