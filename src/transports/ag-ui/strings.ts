import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  callLeftOpen:
    'The assistant stopped at {name}, with no result. It may be waiting for an answer that this chat cannot give.',
  conversationGone: 'Nothing ran. That conversation was deleted, or belongs to another sign-in.',
  pauseUnknown:
    'The assistant is waiting for an answer that this chat cannot give ({name}), so none was sent. {detail}',
  pausesUnnamed:
    'The assistant asked several questions that cannot be told apart, so none can be confirmed. Ask for one at a time.',
};

export const localized = localizerFor(strings);
