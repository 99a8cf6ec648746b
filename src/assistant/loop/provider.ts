import type { Answer, Evidence, Section } from '../../model/answer/answer.js';
import type { CallStatus } from '../../model/request/decision.js';
import type { Json, JsonObject } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { PageToolSpec } from '../../model/transport.js';
import type { Plan, PlanVersion } from '../plans/plan.js';
import type { ToolResultBlock } from '../tools/tool.js';

/** A call as the model proposed it. */
export interface ProposedCall {
  id: string;
  name: string;
  args: JsonObject;
  /** The ids of earlier calls in the same batch, which must succeed first. */
  dependsOn?: string[];
  /** Why the arguments could not be read. */
  fault?: string;
  /** The id of the plan's step that it carries out. */
  step?: string;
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
  | {
      role: 'assistant';
      id: string;
      text: string;
      calls: ProposedCall[];
      memo?: Json;
      answer?: Answer;
      plan?: PlanVersion;
      /** What the person was told of a reply that was cut short or empty. */
      notice?: LocalizedText;
    }
  | { role: 'tool'; results: CallResult[] };

/** What a provider is asked to continue. */
export interface Prompt {
  messages: readonly Message[];
  tools: readonly PageToolSpec[];
  /** A collector knows the person's selection, so the reply may be `explain`, or a `plan` that can go stale. */
  hasSelection?: boolean;
  signal: AbortSignal;
}

/** Why a reply is not whole: its token limit, a refusal or a filter, no content, or anything else. */
export type Shortfall = 'length' | 'refusal' | 'empty' | 'other';

/** A piece of a model's reply. */
export type ProviderEvent =
  | { type: 'text' | 'reasoning'; delta: string }
  /** A piece of a call's arguments, to show while they stream. */
  | { type: 'call-delta'; id: string; name: string; delta: string }
  /** A whole call. `args` may be JSON text, which is read without losing digits. */
  | { type: 'call'; id?: string; name: string; args: JsonObject | string; dependsOn?: string[] }
  /** Has the person's message answered from evidence. It takes no arguments, so it cannot name another selection. */
  | { type: 'explain' }
  /** Proposes a plan, in place of any other call. It may be JSON text. */
  | { type: 'plan'; plan: Plan | string }
  /** The reply is not whole. Its text is kept, none of its calls run, and the person is told. */
  | { type: 'incomplete'; reason: Shortfall }
  /** Whatever the provider needs back with this message, such as signatures. */
  | { type: 'memo'; memo: Json };

/** What a provider composes an answer from. */
export interface Inquiry {
  question: string;
  context: Json;
  evidence: readonly Evidence[];
  signal: AbortSignal;
}

/** A provider's part of an answer. */
export interface Composition {
  sections: Section[];
  usage?: { inputTokens?: number; outputTokens?: number };
}

/** A model. It proposes calls and never runs them. Later releases may add optional members. */
export interface Provider {
  name: string;
  /** How many milliseconds it may stay silent before the turn fails. 2 minutes by default; `Infinity` waits for good. */
  timeout?: number;
  /** Gives one reply, and fails by throwing. */
  respond(prompt: Prompt): AsyncIterable<ProviderEvent>;
  /** Words an answer from evidence, and fails by throwing. */
  compose?(inquiry: Inquiry): Composition | Promise<Composition>;
}
