export const strings = {
  grantOffer: "Don't ask again in this conversation",
  grantScope: 'Later calls of this tool then run at once, with any values. You can revoke this.',
  grantUsed: 'Without asking, as you allowed',
  grantsHeading: 'Runs without asking',
  grantHolds: '{title} runs without asking.',
  grantRevoke: 'Revoke',
  grantRevoked: '{title} will ask first again.',
  grantNotRevoked: 'This could not be revoked, so it may still run without asking. Try again.',
  grantsUnknown: 'What runs without asking could not be checked.',
};
