import type { JsonObject } from '../../model/json/json.js';
import type { Extra, ToolResultBlock } from '../../model/messages.js';
import type { Report } from '../../model/request/decision.js';
import type { ConfirmationRequest, ToolCall } from '../../model/request/request.js';
import type { HistoryEvent, TransportEvent } from '../../model/transport.js';

/** A request whose every part has an id. */
export interface OpenRequest extends ConfirmationRequest {
  id: string;
  tools: (ToolCall & { id: string })[];
  /** A reason for declining would reach no model, so none is asked for. */
  ignoresReasons?: boolean;
}

/** News of a call. At its end it also carries what the model hears, for a protocol that reports both. */
export interface OutcomeEvent extends Report {
  type: 'outcome';
  callId: string;
  result?: ToolResultBlock;
  /** Another decision came first. `text` is the outcome's own, without the remark that says so. */
  elsewhere?: { config: JsonObject; text?: string };
}

/** What an assistant says during a turn. Each is also a `TransportEvent`, so a chat in the page takes it as it is. */
export type AssistantEvent =
  | Extract<TransportEvent, { type: 'text' | 'reasoning' | 'text-end' | 'call' | 'page-call' | 'answer' | 'error' }>
  | { type: 'request'; request: OpenRequest }
  | Extra
  | OutcomeEvent;

/** What happened in a stored conversation. Only the request that `waits` can still be decided. */
export type PastEvent = Pick<HistoryEvent, 'at'> &
  (
    | Exclude<AssistantEvent, { type: 'request' }>
    | { type: 'request'; request: OpenRequest; waits?: boolean }
    | Extract<HistoryEvent, { type: 'user' | 'decision' }>
  );
