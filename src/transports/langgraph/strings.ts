import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  langGraphThreadLost: 'The server no longer has this conversation, so the assistant starts afresh.',
  langGraphRunFailed: 'The assistant failed before it had finished.',
  langGraphBreakpoint: 'The assistant stopped at a breakpoint before {name}, which this chat cannot answer.',
  langGraphUnnamedPause: 'The server gave this question no id, so it cannot be answered safely.',
  langGraphAnswerRefused: 'The assistant does not allow this choice, so nothing was sent.',
};

export const localized = localizerFor(strings);
