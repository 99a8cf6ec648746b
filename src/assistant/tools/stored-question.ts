import type { JsonObject } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { Question } from './tool.js';

/** A handler's question as the ledger keeps it. */
export interface StoredQuestion extends Question {
  /** The JSON Schema of the answer. */
  schema?: JsonObject;
  /** It came from `call.ask`, so the handler is not called after a no. */
  yesOnly?: boolean;
  /** The tool `staysOpen`: its work is under way meanwhile, and is told of a no all the same. */
  held?: boolean;
  /** It came from `requestConfirmation`, but calling the handler after a no could do work twice, or unapproved. */
  endsAtNo?: boolean;
  /** What was wrong with the last answer to it. */
  fault?: string;
  /** The sentences of ours that stand in `fault`. */
  notes?: LocalizedText[];
  /** It is ours and not the handler's: the secrets among the arguments have to be typed again. */
  retype?: boolean;
}

/** A question from `call.ask` to which the person said yes, and what they filled in. */
export interface Answered {
  question: StoredQuestion;
  payload: JsonObject;
  /** The round in which the person typed the secrets that are masked in `payload`. */
  typedIn?: number;
}
