// An agent's pause is stored as a message whose calls are those that it asks about.
import type { Json } from '../../model/json/json.js';
import type { Message, ProposedCall } from '../../model/messages.js';
import type { Call, CheckedRequest } from '../../model/request/request.js';
import type { OpenRequest } from '../calls/events.js';
import type { Batch } from '../calls/turn-context.js';

/** A call that an agent made. Its `id` is unique in the conversation, which the agent's need not be. */
export interface AgentCall extends ProposedCall {
  agentId?: string;
  /** Where the agent paused on it, all that it said of the call beside its name, id and arguments. */
  asked?: Omit<Call, 'name' | 'id' | 'config'>;
}

/** What a pause's message holds beside its calls. */
export interface PauseMemo {
  request: Omit<CheckedRequest, 'calls'>;
  /** Calls that need no decision, and that the agent holds back until it has one. */
  heldBack: AgentCall[];
  /** A reason for declining reaches the agent. */
  takesReasons: boolean;
}

export interface Pause extends Batch, PauseMemo {
  calls: readonly AgentCall[];
  position: number;
}

export const callsOf = (message: Message): AgentCall[] => (message.role === 'assistant' ? message.calls : []);

export const memoOf = (pause: PauseMemo): Json => ({ pause }) as unknown as Json;

/** The pause that is stored at a position, if any. */
export function pauseAt(messages: readonly Message[], position: number): Pause | undefined {
  const message = messages[position];
  if (message?.role !== 'assistant') return undefined;
  const { pause } = Object(message.memo) as { pause?: PauseMemo };
  const asked = messages.findLast((other, index) => index < position && other.role === 'user');
  const context = asked?.role === 'user' ? asked.context : undefined;
  return (
    pause && { ...pause, id: message.id, calls: message.calls, position, context, deadline: pause.request.expiresAt }
  );
}

/** Adds what the agent said of its pause as a whole to our request about it. */
export function withAgentWords(
  request: OpenRequest,
  { request: { message, ui, notes }, takesReasons }: PauseMemo,
): OpenRequest {
  const said = { message, ui, notes } as Pick<OpenRequest, 'message' | 'ui' | 'notes'>;
  const allNotes = [...(Array.isArray(said.notes) ? said.notes : []), ...(request.notes ?? [])];
  return {
    ...request,
    ...(!takesReasons && { ignoresReasons: true }),
    ...(said.message && { message: said.message }),
    ...(said.ui && { ui: said.ui }),
    ...(allNotes.length > 0 && { notes: allNotes }),
  };
}
