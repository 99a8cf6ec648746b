export const strings = {
  beforeChanges: 'before your changes',
  payloadHeading: 'Answer to the tool',
  valueUnread: '{label} cannot be read.',
  showSecrets: 'Show hidden values',
  hideSecrets: 'Hide values',
  secretNotKept: 'What you typed in a hidden field was not kept. Type it again.',
};
