import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  chatHeading: 'Assistant',
  transcript: 'Conversation',
  composerLabel: 'Message',
  composerPlaceholder: 'Write a message…',
  send: 'Send',
  stopAnswer: 'Stop',
  sendsWhenDone: 'Your message goes out when this answer ends.',
  newConversation: 'New conversation',
  showEarlier: 'Show earlier messages',
  jumpToLatest: 'Jump to latest',
  working: 'The assistant is working',
  youSaid: 'You:',
  assistantSaid: 'Assistant:',
  reasoning: 'Reasoning',
  source: 'Source',
  retry: 'Retry',
  settingMissing: 'The {field} attribute is missing.',
  transportFailed: 'The code for this backend could not be loaded. Check your connection.',
};

export const localized = localizerFor(strings);
