export const strings = {
  statusAnswered: 'Answered',
  statusUndelivered: 'Not run',
  statusWithdrawn: 'Withdrawn',
  undelivered: 'Your confirmation did not reach the server in time, so this did not run.',
  backendAnswered: 'The backend answered:',
  totalTime: 'Total time: {time}',
  decidedBefore: 'This had already been decided somewhere else.',
};
