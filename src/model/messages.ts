import type { Answer } from './answer/answer.js';
import type { AttachedFile } from './files.js';
import type { Json, JsonObject } from './json/json.js';
import type { LocalizedText } from './localized-text.js';
import type { PlanVersion } from './plan.js';
import type { CallStatus } from './request/decision.js';
import type { ChatMessage, TransportEvent } from './transport.js';

/** A call's result as the model hears it. */
export interface ToolResultBlock {
  type: 'tool_result';
  tool_use_id: string;
  content: Json;
  is_error?: boolean;
}

/** A call as the model proposed it. */
export interface ProposedCall {
  id: string;
  name: string;
  args: JsonObject;
  /** The ids of earlier calls in the same batch, which must succeed first. */
  dependsOn?: string[];
  /** Why the arguments could not be read. */
  fault?: string;
  /** The same, in a form that can be translated. */
  faultNote?: LocalizedText;
  /** The id of the plan's step that it carries out. */
  step?: string;
  /** @internal The server made it, to go on from a call that had this context. */
  followsUp?: { context?: Json };
}

/** How a call ended. */
export interface CallResult {
  name: string;
  status: CallStatus;
  /** The arguments with the person's edits. */
  args: JsonObject;
  edited: boolean;
  /** The name of the second approver who approved it. */
  approvedBy?: string;
  output?: Json;
  block: ToolResultBlock;
}

/** What a model gives the person beside its words: a source that it used, or a file that it made. */
export type Extra = Extract<TransportEvent, { type: 'source' | 'file' }>;

/** A message as a provider reads it. A message with calls is always followed by their results. */
export type Message =
  | { role: 'user'; id: string; text: string; context?: Json; files?: readonly AttachedFile[] }
  | {
      role: 'assistant';
      id: string;
      text: string;
      calls: ProposedCall[];
      memo?: Json;
      extras?: Extra[];
      answer?: Answer;
      plan?: PlanVersion;
      /** What the person was told of a reply that was cut short or empty. */
      notice?: LocalizedText;
    }
  | { role: 'tool'; results: CallResult[] };

/** A message from the person. */
export interface Incoming {
  /** The same id and text again is a repeat, and runs nothing a second time. */
  id: string;
  text: string;
  context?: Json;
  files?: readonly AttachedFile[];
  /** What was said before. */
  history: readonly ChatMessage[];
  /** Whether `history` is stored, where the ledger has no messages. */
  seeds: boolean;
}

/** The calls that the model made in answer to one of the person's messages. */
export function callsAfter(messages: readonly Message[], messageId: string): ProposedCall[] {
  let answers = false;
  return messages.flatMap((message) => {
    if (message.role === 'user') answers = message.id === messageId;
    return answers && message.role === 'assistant' ? message.calls : [];
  });
}
