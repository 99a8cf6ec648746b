import type { EventType } from '@ag-ui/core';
import type { AssistantEvent, OutcomeEvent, OpenRequest } from '../assistant/calls/events.js';
import { valueText } from '../model/card/bindings.js';
import { liftFiles } from '../model/embedded-files.js';
import { stringify } from '../model/json/json.js';
import type { LocalizedText } from '../model/localized-text.js';
import type { CallStatus } from '../model/request/decision.js';
import type { ToolCall } from '../model/request/request.js';
import { isAwaiting, isFinal, isLastWord } from '../model/request/status.js';
import { interruptIdOf } from './run-input.js';
import { filesOf, piecesOf, shorten, shownFile, shownInRun } from './shorten.js';

/** An AG-UI event. */
export type WireEvent = { type: `${EventType}` } & Record<string, unknown>;

function responseSchemaOf({ editable, payload, blocked, remember }: ToolCall, ignoresReasons = false): object {
  const properties = {
    approved: { type: 'boolean' },
    ...(!ignoresReasons && { reason: { type: 'string' } }),
    ...(remember && { remember: { type: 'boolean' } }),
    ...(payload
      ? { payload: { type: 'object' } }
      : editable !== false && !blocked && { editedArgs: { type: 'object' } }),
  };
  return { type: 'object', properties, required: ['approved'] };
}

export function interruptsOf({ id, tools, expiresAt, message, ui, notes, ignoresReasons }: OpenRequest): object[] {
  return tools.map((call) => ({
    id: interruptIdOf(id, call.id),
    reason: 'tool_call',
    toolCallId: call.id,
    message: call.hint,
    expiresAt,
    responseSchema: responseSchemaOf(call, ignoresReasons),
    metadata: {
      confirmation: call,
      safeResend: true,
      ...((message || ui || notes) && { request: { message, ui, notes } }),
    },
  }));
}

/** Writes one run of the engine as AG-UI events. */
export class AgUiWriter {
  /** The kind of each message that has started and not ended. */
  readonly #texts = new Map<string, 'text' | 'reasoning'>();
  readonly #streamingCalls = new Set<string>();
  /** How each call was said to have ended. */
  readonly #endedCalls = new Map<string, CallStatus>();
  readonly #pageCalls: string[] = [];
  #request?: OpenRequest;
  readonly #ids: { threadId: string; runId: string };

  constructor(ids: { threadId: string; runId: string }) {
    this.#ids = ids;
  }

  start(): WireEvent[] {
    return [{ type: 'RUN_STARTED', ...this.#ids }];
  }

  write(event: AssistantEvent): WireEvent[] {
    switch (event.type) {
      case 'text':
      case 'reasoning':
        return piecesOf(event.delta).flatMap((piece) => this.#text(event.type, event.id, piece));
      case 'text-end':
        return this.#textEnd(event.id);
      case 'call':
        return this.#call(event);
      case 'outcome':
        return this.#outcome(event);
      case 'request':
        this.#request = event.request;
        return [];
      case 'page-call':
        this.#pageCalls.push(event.id);
        return [];
      case 'source':
        return [{ type: 'CUSTOM', name: 'source', value: { url: event.url, title: event.title } }];
      case 'file':
        return [{ type: 'CUSTOM', name: 'file', value: shownFile(event) }];
      case 'answer':
        return [{ type: 'CUSTOM', name: 'answer', value: event.answer }];
      case 'error':
        return [
          { type: 'CUSTOM', name: 'notice', value: { message: event.message, code: event.code, values: event.values } },
        ];
    }
  }

  finish(): WireEvent[] {
    const outcome = this.#request
      ? { type: 'interrupt', interrupts: interruptsOf(this.#request) }
      : { type: 'success', ...(this.#pageCalls.length > 0 && { pendingToolCallIds: this.#pageCalls }) };
    return [{ type: 'RUN_FINISHED', ...this.#ids, outcome }];
  }

  fail({ message, code, values, notes }: LocalizedText): WireEvent[] {
    return [{ type: 'RUN_ERROR', message, code, ...(values && { metadata: { values, notes } }) }];
  }

  #text(kind: 'text' | 'reasoning', messageId: string, delta: string): WireEvent[] {
    const isNew = !this.#texts.has(messageId);
    this.#texts.set(messageId, kind);
    if (kind === 'text') {
      const start: WireEvent = { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' };
      return [...(isNew ? [start] : []), { type: 'TEXT_MESSAGE_CONTENT', messageId, delta }];
    }
    const start: WireEvent[] = [
      { type: 'REASONING_START', messageId },
      { type: 'REASONING_MESSAGE_START', messageId, role: 'reasoning' },
    ];
    return [...(isNew ? start : []), { type: 'REASONING_MESSAGE_CONTENT', messageId, delta }];
  }

  #textEnd(messageId: string): WireEvent[] {
    const types: WireEvent['type'][] =
      this.#texts.get(messageId) === 'text' ? ['TEXT_MESSAGE_END'] : ['REASONING_MESSAGE_END', 'REASONING_END'];
    return this.#texts.delete(messageId) ? types.map((type) => ({ type, messageId })) : [];
  }

  #call({ id: toolCallId, name, delta, config, title, formats }: AssistantEvent & { type: 'call' }): WireEvent[] {
    // A withdrawn call's id may be the id of a call in the reply that was stored in its place.
    this.#endedCalls.delete(toolCallId);
    const isNew = !this.#streamingCalls.has(toolCallId);
    const text = config ? isNew && stringify(config) : delta;
    if (!config && !text) return [];
    if (config) this.#streamingCalls.delete(toolCallId);
    else this.#streamingCalls.add(toolCallId);
    const heading = title ? { metadata: { confirmation: { title, formats } } } : {};
    const events: WireEvent[] = isNew ? [{ type: 'TOOL_CALL_START', toolCallId, toolCallName: name, ...heading }] : [];
    for (const piece of piecesOf(text || '')) events.push({ type: 'TOOL_CALL_ARGS', toolCallId, delta: piece });
    if (config) events.push({ type: 'TOOL_CALL_END', toolCallId });
    return events;
  }

  #outcome(outcome: OutcomeEvent): WireEvent[] {
    const { callId: toolCallId, status, result } = outcome;
    // The run goes on without a call that awaits approval, so that call needs a result too.
    if (!isLastWord(outcome) && !isAwaiting(outcome)) {
      return [{ type: 'CUSTOM', name: 'tool-progress', value: { toolCallId, ...shownInRun(outcome) } }];
    }
    const told = this.#endedCalls.get(toolCallId);
    // Only a late result replaces an ending.
    if (told && (status === told || (told !== 'unknown' && isFinal({ status: told })))) return [];
    this.#endedCalls.set(toolCallId, status);
    const callEnd: WireEvent[] = this.#streamingCalls.delete(toolCallId) ? [{ type: 'TOOL_CALL_END', toolCallId }] : [];
    return [
      ...callEnd,
      {
        type: 'TOOL_CALL_RESULT',
        messageId: `result-${toolCallId}`,
        toolCallId,
        role: 'tool',
        content: result ? shorten(liftFiles(valueText(result.content)).text) : status,
        metadata: { outcome: shownInRun(outcome) },
      },
      ...filesOf(outcome).map((value): WireEvent => ({ type: 'CUSTOM', name: 'file', value })),
    ];
  }
}
