import type { CardInput } from '../card/card.js';
import type { Json, JsonObject } from '../json/json.js';
import type { LocalizedText } from '../localized-text.js';

export const STATUSES = [
  'preparing',
  'pending',
  'blocked',
  'confirmed',
  'awaiting',
  'queued',
  'running',
  'succeeded',
  'failed',
  'stopped',
  'declined',
  'expired',
  'skipped',
  'unknown',
] as const;

/** Where a call stands. Later releases may add more. */
export type CallStatus = (typeof STATUSES)[number];

/** Why nothing was approved. */
export type CancelCause = 'declined' | 'expired' | 'superseded';

/** The user's answer for one call. */
export interface Decision {
  key: string;
  name: string;
  /** The backend's id for the call. */
  id?: string;
  approved: boolean;
  /** The arguments, with the user's edits. */
  config?: JsonObject;
  /** The call's payload, with the user's edits. */
  payload?: JsonObject;
  edited: boolean;
  /** For a transport, where the user typed a secret: `config` with it masked. State and history keep only this. */
  maskedConfig?: JsonObject;
  /** @internal Likewise, where the user typed a secret into `payload`. */
  maskedPayload?: JsonObject;
  /** For a transport: the one of the call's `answers` that states this decision, if it has that one. */
  answer?: Json;
  /** The user approved it, and ticked "Don't ask again in this conversation". */
  remember?: boolean;
  /** Why the user declined, if they said. */
  reason?: string;
}

/** The user's answer to a whole request. */
export interface Verdict {
  requestId: string;
  /** One for each call. It is empty when the request could not be read. */
  decisions: Decision[];
  /** Set when the request was cancelled. No decision is then approved. */
  cause?: CancelCause;
}

/** The detail of the `confirm` and `cancel` events. */
export interface DecisionDetail extends Verdict {
  /** The keys of the ticked calls. */
  tools: string[];
  /** The arguments of the ticked calls, by key, with edits. An integer past 2^53 is a `bigint`. */
  configs: Record<string, JsonObject>;
  /** `configs` as JSON text, with every digit. */
  configsJson: string;
}

/** Whom a call waits for, or waited for, after the person confirmed it. */
export interface ApprovalReport {
  /** Someone with any of these roles decides. */
  by: string[];
  /** When the call got its present status, as an ISO 8601 time. */
  at?: string;
  /** While it waits: when it expires, as an ISO 8601 time. */
  expiresAt?: string;
  /** What the approver said, and their name. */
  decision?: { approved: boolean; name: string; reason?: string };
  /** The person who asked took it back. */
  withdrawn?: boolean;
}

/** What is known of a call's progress or result. */
export interface Report {
  status: CallStatus;
  /** From 0 to 1. */
  progress?: number;
  /** The result, the error or a word on progress, shown as text. */
  text?: string;
  /** @internal The sentences of ours that stand in `text`, so that they can be translated. */
  notes?: LocalizedText[];
  /** @internal The result itself, as text, where a tool shows something else in its place. It is for the host. */
  data?: string;
  /** A card to show with the status. */
  ui?: CardInput;
  /** `text` is only the backend's prose, and nothing states how the call ended. It is shown under a neutral label. */
  prose?: boolean;
  /** It had no card, because the user had said "Don't ask again". */
  granted?: boolean;
  /** How long the backend says that it worked, on this call and those that ran with it. Only the last one has it. */
  totalSeconds?: number;
  /** Set for a call that needs a second approver. */
  approval?: ApprovalReport;
}

/** What a host reports to a card that stands alone. */
export interface Outcome extends Report {
  requestId: string;
  key: string;
}
