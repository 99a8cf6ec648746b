import type { ToolResultBlock } from '../../model/messages.js';
import type { Report } from '../../model/request/decision.js';
import type { ConfirmationRequest, ToolCall } from '../../model/request/request.js';
import type { TransportEvent } from '../../model/transport.js';

/** A request whose every part has an id. */
export interface OpenRequest extends ConfirmationRequest {
  id: string;
  tools: (ToolCall & { id: string })[];
}

/** News of a call. At its end it also carries what the model hears, for a protocol that reports both. */
export interface OutcomeEvent extends Report {
  type: 'outcome';
  callId: string;
  result?: ToolResultBlock;
}

/** What an assistant says during a turn. Each is also a `TransportEvent`, so a chat in the page takes it as it is. */
export type AssistantEvent =
  | Extract<TransportEvent, { type: 'text' | 'reasoning' | 'text-end' | 'call' | 'page-call' | 'answer' | 'error' }>
  | { type: 'request'; request: OpenRequest }
  | OutcomeEvent;
