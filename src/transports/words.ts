import { notesFrom } from '../model/phrases.js';

export const words = {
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
  httpRefused: 'The server refused the request (HTTP {status}). {detail}',
  httpFailed: 'The server failed (HTTP {status}). {detail}',
  httpWebPage: 'It sent an HTML page in place of an answer.',
  streamMissing: 'The server sent no answer that this protocol knows. {detail}',
  streamCut: 'The connection was lost before the answer was complete.',
  streamBadField: 'The server sent a malformed {event} event: {field} must be text.',
  backendError: 'The assistant reported an error: {detail}',
  backendStopped: 'The server stopped before the answer was complete.',
  requestClosed: 'This request is no longer open, so nothing was sent. Ask the assistant again.',
};

const noteFor = notesFrom(words);

/** A note whose `{detail}` may be empty. */
export const note: typeof noteFor = (code, values) => {
  const made = noteFor(code, values);
  return { ...made, message: made.message.trim() };
};
