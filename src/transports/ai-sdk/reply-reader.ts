import { equal, isObject, type Json, type JsonObject } from '../../model/json/json.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { CallCheck } from '../call-check.js';
import { earlyEnding } from '../early-endings.js';
import type { Events } from '../sse.js';
import { asText, assign, objectOf, requiredText, textOf } from '../wire.js';
import { localized as sharedNote } from '../strings.js';
import { hold } from './held-files.js';
import { awaitsResult, toolNameOf, type UiMessage, type Part } from './history.js';
import { readOutput } from './outputs.js';
import { localized } from './strings.js';

/** A call's input as arguments to show. A tool may take a bare value. */
export const configOf = (input: Json = null): JsonObject => (isObject(input) ? input : input === null ? {} : { input });

function merge(base: Json | undefined, added: Json): Json {
  if (!isObject(base) || !isObject(added)) return added;
  return { ...base, ...Object.fromEntries(Object.entries(added).map(([key, item]) => [key, merge(base[key], item)])) };
}

/** Builds the assistant's message from its chunks, as the SDK's own client does, and tells of each as an event. */
export class ReplyReader {
  /** Whether the stream has said that it is complete. */
  finished = false;
  /** The first error of the stream. Results may still follow it. */
  failure: string | undefined;
  aborted = false;
  /** Whether the server took several steps, and stopped though the model had more to do. */
  ranOutOfSteps = false;
  readonly check: CallCheck;

  readonly #message: UiMessage;
  /** Text that is streaming, and data that a later chunk may replace. */
  readonly #named = new Map<string, Part>();
  readonly #calls = new Map<unknown, Part>();
  readonly #approvals = new Map<unknown, Part>();
  /** The calls of the current step. Some providers use the same call ids again in the next. */
  readonly #step = new Set<Part>();

  #stepCount = 0;

  constructor(message: UiMessage, check: CallCheck) {
    this.check = check;
    this.#message = message;
    for (const part of message.parts) {
      if (part.toolCallId) this.#calls.set(part.toolCallId, part);
      if (part.approval) this.#approvals.set(part.approval.id, part);
      if (part.type.startsWith('data-') && part.id) this.#named.set(`${part.type}:${asText(part.id)}`, part);
    }
  }

  *read(chunk: JsonObject): Events {
    const type = textOf(chunk.type) ?? '';
    const [kind, phase] = type.split('-');
    const message = this.#message;
    if (chunk.messageMetadata) message.metadata = merge(message.metadata, chunk.messageMetadata);

    if (/^(text|reasoning)-(start|delta|end)$/.test(type)) yield* this.#readProse(chunk, kind as 'text', phase);
    else if (type === 'start') message.id = textOf(chunk.messageId) ?? message.id;
    else if (type === 'finish') this.#readFinish(chunk);
    else if (type === 'abort') this.aborted = true;
    else if (type === 'error') this.failure ??= asText(chunk.errorText ?? type);
    else if (type === 'start-step') {
      this.#add({ type: 'step-start' });
      this.#step.clear();
      this.#stepCount++;
    } else if (type === 'reset-step') yield* this.#resetStep();
    else if (/^(reasoning-)?file$/.test(type)) {
      const url = textOf(chunk.url);
      this.#add({ ...chunk, type, url: url && hold(url) });
      yield { type: 'file', name: textOf(chunk.filename), mediaType: textOf(chunk.mediaType), url };
    } else if (/^(source-(url|document)|custom|steering-message)$/.test(type)) {
      this.#add({ ...chunk, type });
      if (kind === 'source') yield { type: kind, url: textOf(chunk.url), title: textOf(chunk.title || chunk.filename) };
    } else if (kind === 'data') yield* this.#readData(chunk, type);
    else if (/^tool-input-(start|delta|available|error)$/.test(type)) yield* this.#readInput(chunk);
    else if (/^tool-approval-(request|response)$/.test(type)) this.#readApproval(chunk);
    else if (/^tool-output-(available|error|denied)$/.test(type)) yield* this.#readOutput(chunk);
  }

  #add(part: Part): Part {
    this.#message.parts.push(part);
    return part;
  }

  #readFinish({ finishReason }: JsonObject): void {
    this.finished = true;
    this.ranOutOfSteps = finishReason === 'tool-calls' && this.#stepCount > 1;
    const ending = earlyEnding(finishReason);
    if (ending) this.check.endEarly(ending);
  }

  /** The server takes back the step so far, to try it again. */
  *#resetStep(): Events {
    const { parts } = this.#message;
    const dropped = new Set(parts.splice(parts.findLastIndex(({ type }) => type === 'step-start') + 1));
    for (const [id, part] of this.#named) {
      if (dropped.has(part) && this.#named.delete(id) && part.state) yield { type: 'text-end', id, text: '' };
    }
    for (const part of dropped) {
      const { toolCallId: callId } = part;
      if (!this.#calls.delete(callId) || part.state?.startsWith('output')) continue;
      this.check.withdraw(callId!);
      yield { type: 'outcome', callId, status: 'skipped' };
    }
  }

  *#readProse(chunk: JsonObject, type: 'text' | 'reasoning', phase?: string): Events {
    const id = `${type}:${requiredText(chunk, 'id')}`;
    const part =
      this.#named.get(id) ??
      this.#add({ type, text: '', state: 'streaming', ...(type !== 'text' && { id: chunk.id }) });
    this.#named.set(id, assign(part, { providerMetadata: chunk.providerMetadata, citations: chunk.citations }));
    // Pydantic AI 2.33 refuses a reasoning part that has an id.
    if (objectOf(chunk.providerMetadata).pydantic_ai) delete part.id;
    if (phase === 'delta') {
      const delta = requiredText(chunk, 'delta');
      part.text += delta;
      yield { type, id, delta };
    } else if (phase === 'end') {
      part.state = 'done';
      this.#named.delete(id);
      yield { type: 'text-end', id };
    }
  }

  *#readData(chunk: JsonObject, type: string): Events {
    if (type === 'data-answer') yield { type: 'answer', answer: chunk.data ?? null };
    if (chunk.transient) return;
    const id = `${type}:${asText(chunk.id)}`;
    const part = (chunk.id && this.#named.get(id)) || this.#add({ ...chunk, type });
    this.#named.set(id, assign(part, { data: chunk.data }));
  }

  *#readInput(chunk: JsonObject): Events {
    const id = requiredText(chunk, 'toolCallId');
    let part = this.#calls.get(id);
    if (chunk.type === 'tool-input-delta') {
      if (part?.state !== 'input-streaming') return;
      return yield { type: 'call', id, name: toolNameOf(part), delta: requiredText(chunk, 'inputTextDelta') };
    }

    const name = requiredText(chunk, 'toolName');
    const { title, toolMetadata, providerExecuted, providerMetadata, input } = chunk;
    const differs = part && input !== undefined && (name !== toolNameOf(part) || !equal(input, part.input));
    const followsTwin =
      differs && part!.state?.startsWith('output') && this.#step.has(part!) && !this.check.isShared(id);
    // The server would match an approval with the result that its twin already has.
    if (followsTwin) this.check.bar(id, sharedNote('callsShareId'));
    if (!part || followsTwin || !(this.#step.has(part) || awaitsResult(part))) {
      const named = chunk.dynamic ? { type: 'dynamic-tool', toolName: name } : { type: `tool-${name}` };
      part = this.#add({ ...named, toolCallId: id, state: 'input-streaming' });
      this.#calls.set(id, part);
      this.#step.add(part);
    }
    // A chunk that comes again must not undo what followed it.
    if (part.state?.startsWith('output')) return;
    // With other arguments, an approval that comes again is a new question.
    if (differs) this.#approvals.delete(part.approval?.id);
    assign(part, { title, toolMetadata, providerExecuted, input });
    if (chunk.type !== 'tool-input-error') assign(part, { callProviderMetadata: providerMetadata });
    const heading = typeof title === 'string' && { title };
    if (chunk.type === 'tool-input-start') {
      if (part.state === 'input-streaming') yield { type: 'call', id, name, ...heading };
      return;
    }
    if (!part.approval) part.state = 'input-available';
    if (differs) Object.assign(part, part.toolName ? { toolName: name } : { type: `tool-${name}` });
    yield { type: 'call', ...this.check.admit({ id, name, config: configOf(input) }), ...heading };
    if (chunk.type === 'tool-input-error') yield* this.#readOutput(chunk);
  }

  #readApproval(chunk: JsonObject): void {
    const id = requiredText(chunk, 'approvalId');
    const { approved, reason, signature, isAutomatic, inputSchemaInput, approvalDescriptor: descriptor } = chunk;
    let part = this.#approvals.get(id);
    if (chunk.type === 'tool-approval-response') {
      if (!part || !awaitsResult(part)) return;
      part.state = 'approval-responded';
      part.approval = assign({ ...part.approval }, { approved, reason });
      assign(part, { providerExecuted: chunk.providerExecuted, callProviderMetadata: chunk.providerMetadata });
      return;
    }
    const callId = requiredText(chunk, 'toolCallId');
    if (part && part === this.#calls.get(callId)) return;
    part = this.#calls.get(callId);
    if (!part || part.state === 'input-streaming')
      throw new UserFacingError(localized('aiSdkUnknownCall', { id: callId }));
    this.check.admitPause(id, callId);
    if (this.#step.has(part) && part.approval) this.check.bar(callId, sharedNote('callsShareId'));
    part.state = 'approval-requested';
    part.approval = assign({ id }, { descriptor, inputSchemaInput, requestReason: reason, isAutomatic, signature });
    this.#approvals.set(id, part);
  }

  *#readOutput(chunk: JsonObject): Events {
    const callId = requiredText(chunk, 'toolCallId');
    const part = this.#calls.get(callId);
    if (!part) return;
    const report = readOutput(chunk, part);
    if (!chunk.preliminary) yield* this.check.settle(callId, report);
    else if (!this.check.isShared(callId)) yield { type: 'outcome', callId, ...report };
  }
}
