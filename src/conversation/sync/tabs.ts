// What the browser provides for tabs to work together.
import type { CancelCause } from '../../model/request/decision.js';

/** Who won a decision, and what it was. It holds no arguments, because it outlives the tab. */
export interface Claim {
  at: number;
  cause?: CancelCause;
  approved: boolean[];
}

/** Asks for a copy of the conversation with the id `wanted` that is no older than `clock`. */
export interface SnapshotRequest {
  wanted: string;
  clock: number;
}

/** The latest entries of a long conversation, whose earlier ones are as they were last sent. */
export interface SnapshotHead {
  id: string;
  head: string;
  /** Those of the parts that are left out. */
  fingerprints: string[];
}

/** What tabs say to each other. */
export type TabMessage = { snapshot: string } | SnapshotHead | SnapshotRequest;

/** The other tabs that may show the same conversation. No call throws. */
export interface Tabs {
  /** This chat no longer hears them, though they still hear it. */
  readonly isClosed?: boolean;
  /** Atomically records `claim` unless the key has one, and gives the earlier one. Without `claim` it only looks. */
  claim(key: string, claim?: Claim): Promise<Claim | undefined>;
  post(message: TabMessage): void;
}
