// What the server and `<approval-inbox>` say to each other.
import type { JsonObject } from './json/json.js';
import type { LocalizedText } from './localized-text.js';
import type { CallStatus } from './request/decision.js';
import type { ToolCall } from './request/request.js';

export const RESOLUTIONS = ['approved', 'declined', 'withdrawn', 'expired'] as const;

export interface NamedUser {
  id: string;
  name?: string;
}

/** What to call a user: their name, or else their id. */
export const displayName = (user?: NamedUser): string => user?.name?.trim() || (user?.id ?? '');

/** How a call's wait ended. Times are in ISO 8601. */
export interface Resolution {
  type: (typeof RESOLUTIONS)[number];
  at: string;
  by?: NamedUser;
  reason?: string;
}

/** A call that awaits approval, or did. */
export interface InboxCall {
  /** Names the call among those of all users. */
  id: string;
  /** Rises with each change, so that a late reply cannot undo a newer one. */
  version: number;
  status: CallStatus;
  /** With the arguments that would run. It has only a name where the rest is too large to send. */
  call: ToolCall;
  tooLarge?: boolean;
  /** The arguments before the asker's edits, if there were any. */
  proposed?: JsonObject;
  askedBy: NamedUser;
  askedAt: string;
  expiresAt?: string;
  /** Stands for these arguments, as shown to this approver. A decision must repeat it. */
  digest: string;
  /** Absent while it waits. */
  resolution?: Resolution;
  /** Why an approved call did not succeed. */
  text?: string;
  /** The sentences of ours that stand in `text`. */
  notes?: LocalizedText[];
  /** The backend answered only in prose. */
  prose?: boolean;
}

export interface InboxPage {
  approver: NamedUser & { roles: readonly string[] };
  /** Oldest first. */
  waiting: InboxCall[];
  /** The cursor of the next page. */
  next?: string;
  /** Newest first. Only the first page has any. */
  decided: InboxCall[];
}

export interface InboxDecision extends Pick<InboxCall, 'id' | 'digest'> {
  approved: boolean;
  reason?: string;
}
