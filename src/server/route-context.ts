import type { CallRecord, Ledger } from '../assistant/calls/ledger.js';
import type { ServedAssistant } from '../assistant/served-assistant.js';
import type { FileLimits } from '../model/files.js';
import type { Json } from '../model/json/json.js';
import type { Identity } from './identity.js';
import type { ServerEvent } from './server-events.js';
import type { Turns } from './turns.js';

/** What all the requests to one handler share. */
export interface Server {
  assistant: ServedAssistant;
  ledger: Ledger;
  lease: number;
  files: FileLimits;
  turns: Turns;
  canApprove?(approver: Identity & { roles: readonly string[] }, record: CallRecord): boolean | Promise<boolean>;
  /** It never throws. */
  onEvent?(event: ServerEvent): void;
}

/** A request whose user is known and whose body has been read. */
export interface SignedInRequest {
  /** It is `null` for a GET. */
  body: Json;
  /** The parameters of its address. */
  query: Record<string, string>;
  user: string;
  userName?: string;
  roles: readonly string[];
  signal: AbortSignal;
}
