export const strings = {
  retryMayRunTwice: 'Tools may already have run for this message. Retry could run them again.',
};
