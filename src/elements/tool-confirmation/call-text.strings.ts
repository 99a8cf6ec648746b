export const strings = {
  beforeChanges: 'before your changes',
  payloadHeading: 'Answer to the tool',
  showSecrets: 'Show hidden values',
  hideSecrets: 'Hide values',
};
