import { randomId } from '../../model/id.js';
import type { Json } from '../../model/json/json.js';
import type { ChatMessage, Turn } from '../../model/transport.js';
import { OUTCOME_UNKNOWN } from '../model-notes.js';
import { asText, type Fields } from '../wire.js';

/** A part of a message, as the SDK's own client keeps it. */
export interface Part {
  type: string;
  state?: string;
  text?: string;
  toolCallId?: string;
  /** Only a dynamic tool has it. Any other is named by `type`. */
  toolName?: string;
  input?: Json;
  approval?: Fields;
  [field: string]: unknown;
}

/** The SDK's `UIMessage`. */
export interface UiMessage {
  id: string;
  role: string;
  metadata?: Json;
  parts: Part[];
}

export const toolNameOf = (part: Part): string => part.toolName ?? part.type.slice('tool-'.length);

export const awaitsResult = ({ state }: Part): boolean =>
  state === 'input-available' || state === 'approval-requested' || state === 'approval-responded';

/** A copy that can be changed part by part. */
export const copyOf = (message: UiMessage): UiMessage => ({
  ...message,
  parts: message.parts.map((part) => ({ ...part })),
});

export const textMessage = ({ role, text }: ChatMessage): UiMessage => ({
  id: randomId(),
  role,
  parts: [{ type: 'text', text }],
});

/** A call that will get no result, as denied if it was never approved. */
export function closeCall(part: Part, errorText = OUTCOME_UNKNOWN): Part {
  if (!part.approval || part.approval.approved) return { ...part, state: 'output-error', errorText };
  return { ...part, state: 'output-denied', approval: { ...part.approval, approved: false } };
}

/**
 * Gives every open call an ending, but for those being decided. The server runs whatever approval it finds in
 * the history, and fails on a call that has no result.
 */
export function closeCalls(messages: UiMessage[], turn: Turn, deciding = new Set<Part>()): UiMessage[] {
  const results = new Map(turn.pageResults?.map((result) => [result.callId, result]));
  const close = (part: Part): Part => {
    if (!awaitsResult(part) || deciding.has(part)) return part;
    const result = results.get(part.toolCallId ?? '');
    if (result && !result.isError) return { ...part, state: 'output-available', output: result.output };
    return closeCall(part, result && asText(result.output));
  };
  return messages
    .map((message) => ({
      ...message,
      parts: message.parts.filter(({ state }) => state !== 'input-streaming').map(close),
    }))
    .filter(({ parts }) => parts.length > 0);
}
