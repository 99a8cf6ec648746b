import { localizerFor } from '../model/localized-text.js';

export const strings = {
  optionMissing: 'The assistant is not set up: {option} is missing.',
  headersFailed: 'The request was not sent, because its headers could not be made. {detail}',
  headerInvalid: 'The header "{name}" has a name or a value that HTTP does not allow.',
  httpUnreachable:
    'The server could not be reached. The network may be down, you may need to sign in again, or it may not allow this site (CORS).',
  httpSignIn: 'You are not signed in, or your session has ended. Sign in and try again.',
  httpRedirected: 'The request was redirected to a web page. You may need to sign in again.',
  httpUnauthorized: 'You are not signed in, or your session has ended (HTTP 401). {detail}',
  httpForbidden: 'You do not have permission (HTTP 403). {detail}',
  httpNotFound: 'The assistant was not found at this address (HTTP 404). {detail}',
  httpRateLimited: 'Too many requests (HTTP 429). Wait a moment and try again. {detail}',
  httpLimitLifts: 'You can go on at {time}.',
  httpRefused: 'The server refused the request (HTTP {status}). {detail}',
  httpFailed: 'The server failed (HTTP {status}). {detail}',
  httpWebPage: 'It sent an HTML page in place of an answer.',
  streamMissing: 'The server sent no answer that this protocol knows. {detail}',
  streamCut: 'The connection was lost before the answer was complete.',
  streamBadField: 'The server sent a malformed {event} event: {field} must be text.',
  backendError: 'The assistant reported an error: {detail}',
  backendStopped: 'The server stopped before the answer was complete.',
  endedAtLimit: "The answer reached the model's length limit, so it is not complete.",
  endedByFilter: "The model's content filter stopped the answer, so it is not complete.",
  endedAtStepLimit: 'The assistant reached its limit of steps before it had finished.',
  endedEarly: 'The answer may not be complete. The model gave this reason for stopping: {reason}.',
  callCutShort: 'The call to {name} may have been cut short, so it cannot be confirmed. Ask the assistant again.',
  callsShareId:
    'The server gave several calls the same id, so they cannot be told apart or confirmed. Any that needs no confirmation may have run. Ask for one at a time.',
  secretAskedAgain:
    'The server asks about {name} again, but the secret that you typed is not kept. Ask the assistant again.',
  requestClosed: 'This request is no longer open, so nothing was sent. Ask the assistant again.',
};

const noteFor = localizerFor(strings);

/** A note whose `{detail}` may be empty. */
export const localized: typeof noteFor = (code, values) => {
  const made = noteFor(code, values);
  return { ...made, message: made.message.trim() };
};
