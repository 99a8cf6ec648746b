export const strings = {
  feedbackUp: 'Good answer',
  feedbackDown: 'Bad answer',
};
