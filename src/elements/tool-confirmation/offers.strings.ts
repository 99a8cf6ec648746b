export const strings = {
  checkAgain: 'Check again',
  sendAgain: 'Send again',
  sendAnyway: 'Send again anyway',
  askAgain: 'Ask again',
  askAgainAnyway: 'Ask again anyway',
  askingRepeats: 'This sends your message again. What has already run for it could run again.',
};
