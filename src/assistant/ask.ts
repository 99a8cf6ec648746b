import type { JsonObject } from '../model/json.js';
import type { Question } from './tool.js';

/** A handler's question as the ledger keeps it. */
export interface StoredQuestion extends Question {
  /** The JSON Schema of the answer. */
  schema?: JsonObject;
  /** It came from `call.ask`, so the handler is not called after a no. */
  yesOnly?: boolean;
}

/** A question from `call.ask` to which the person said yes, and what they filled in. */
export interface Answered {
  question: StoredQuestion;
  payload: JsonObject;
}
