// What a model is told of a call that has no result. Providers refuse a history with an unanswered call,
// and some servers would run it. No person reads these.

export const OUTCOME_UNKNOWN = 'No result arrived, so this call may or may not have run. Do not repeat it unasked.';

export const NOT_APPROVED = 'The user declined this call.';

/** Ends what was shortened in a long history. */
export const LEFT_OUT = '… [The rest is left out to keep this conversation small.]';
