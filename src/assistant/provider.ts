import type { CallStatus } from '../model/decision.js';
import type { Json, JsonObject } from '../model/json.js';
import type { PageToolSpec } from '../model/transport.js';
import type { ToolResultBlock } from './tool.js';

/** A call as the model proposed it. */
export interface ProposedCall {
  id: string;
  name: string;
  args: JsonObject;
  /** The ids of earlier calls in the same batch, which must succeed first. */
  dependsOn?: string[];
  /** Why the arguments could not be read. */
  fault?: string;
}

/** How a call ended. */
export interface CallResult {
  name: string;
  status: CallStatus;
  /** The arguments with the person's edits. */
  args: JsonObject;
  edited: boolean;
  output?: Json;
  block: ToolResultBlock;
}

/** A message as a provider reads it. A message with calls is always followed by their results. */
export type Message =
  | { role: 'user'; id: string; text: string; context?: Json }
  | { role: 'assistant'; id: string; text: string; calls: ProposedCall[]; memo?: Json }
  | { role: 'tool'; results: CallResult[] };

/** What a provider is asked to continue. */
export interface Prompt {
  messages: readonly Message[];
  tools: readonly PageToolSpec[];
  signal: AbortSignal;
}

/** A piece of a model's reply. */
export type ProviderEvent =
  | { type: 'text' | 'reasoning'; delta: string }
  /** A piece of a call's arguments, to show while they stream. */
  | { type: 'call-delta'; id: string; name: string; delta: string }
  /** A whole call. `args` may be JSON text, which is read without losing digits. */
  | { type: 'call'; id?: string; name: string; args: JsonObject | string; dependsOn?: string[] }
  /** Whatever the provider needs back with this message, such as signatures. */
  | { type: 'memo'; memo: Json };

/** A model. It proposes calls and never runs them. Later releases may add optional members. */
export interface Provider {
  name: string;
  /** Gives one reply, and fails by throwing. */
  respond(prompt: Prompt): AsyncIterable<ProviderEvent>;
}
