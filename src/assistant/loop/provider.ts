import type { Json, JsonObject } from '../../model/json/json.js';
import type { Extra, Message } from '../../model/messages.js';
import type { Plan } from '../../model/plan.js';
import type { PageToolSpec } from '../../model/transport.js';
import type { Composition, Inquiry } from '../answers/inquiry.js';
import type { Scope } from '../calls/ledger.js';
import type { Usage } from '../shared/usage.js';

/** What a provider is asked to continue, and for whom. In the page `user` is empty. */
export interface Prompt extends Scope {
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
  | Extra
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
  /** The tokens of this reply, for the server's `onEvent`. */
  | { type: 'usage'; usage: Usage }
  /** Whatever the provider needs back with this message, such as signatures. */
  | { type: 'memo'; memo: Json };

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
