import { localizerFor } from '../model/localized-text.js';

export const strings = {
  serverOrigin:
    "Requests from {origin} are not allowed. The server can list it in allowedOrigins. If it is the server's own site, a proxy must pass on the Host header.",
  serverMethod: '{method} is not supported here. Use POST.',
  serverUnreadable: 'The method, address or headers of the request cannot be read.',
  serverNoUser: 'You are not signed in.',
  serverOtherUser: 'This conversation belongs to another sign-in. Start a new one.',
  serverHistoryNeeded: 'The server does not have this conversation. Send the message again with its history.',
  serverErased: 'This conversation was deleted. Start a new one.',
  serverNotFound: 'This conversation was not found.',
  serverApprovalNotFound: 'This request was not found.',
  serverApprovalMismatch:
    'This decision was made for other values, or under another sign-in, so nothing changed. Look at the request again.',
  serverCallRuns: 'An action in this conversation is still running. Delete it once that has ended.',
  serverLedgerLacks: "History needs the method {method}(), which this server's ledger lacks.",
  serverShortened: '[{count} more characters are not shown.]',
  serverCardTooLarge: 'The result is too large to show.',
  serverContentType: 'The Content-Type must be application/json.',
  serverTooLarge: 'The request is larger than the limit of {limit} bytes.',
  serverCutOff: 'The request broke off before its end.',
  serverNotText: 'The request is not valid UTF-8.',
  serverNothingToDo: 'messages must end with a user or tool message, unless resume answers an interrupt.',
  serverUnknownInterrupt: 'The interrupt "{id}" is not on record, so nothing ran.',
  serverMixedInterrupts: 'resume answers the interrupts of more than one request.',
  serverInterruptTwice: 'resume answers the interrupt "{id}" twice.',
  serverAwaiting: 'This has not run yet. It awaits approval by: {roles}.',
  serverClosing: 'The server is restarting. Try again in a moment.',
  serverReplyTooLarge: "The assistant's reply was stopped at the limit of {limit} characters.",
  serverFailed: 'The assistant ran into a problem on the server.',
};

export const localized = localizerFor(strings);
