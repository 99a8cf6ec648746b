import { randomId } from '../../model/id.js';
import { isObject, own, type Json } from '../../model/json.js';
import { Problem } from '../../model/problem.js';
import type { ToolCall } from '../../model/request.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { request, successful } from '../http.js';
import { transportId, type TransportOptions } from '../options.js';
import { readFrames } from '../sse.js';
import { objectOf, save, textOf } from '../wire.js';
import { note } from '../words.js';
import { closeCalls, copyOf, loadHistory, textMessage, toolNameOf, type Message, type Part } from './history.js';
import { configOf, Reply } from './reply.js';

/** What is saved beside the history. */
interface Kept {
  /** The page context of the last question. The server keeps nothing, so it goes with a decision too. */
  context?: Json;
  /** The open request, and the inputs that it proposed, by approval id. */
  requestId?: Json;
  inputs?: Json;
}

/** Speaks to a chat route of the Vercel AI SDK, version 6 or 7. */
export function aiSdkTransport(options: TransportOptions): Transport {
  // A signature covers the input, and `inputSchemaInput` must still parse to it.
  const isEditable = ({ input, approval = {} }: Part): boolean =>
    Boolean(options.acceptsEdits) && isObject(input) && !approval.signature && !('inputSchemaInput' in approval);

  const toolCallOf = (part: Part): ToolCall => ({
    id: part.toolCallId,
    name: toolNameOf(part),
    config: configOf(part.input),
    title: textOf(part.title),
    hint: textOf(part.approval?.requestReason),
    ...(!isEditable(part) && { editable: false }),
  });

  /** Posts the history and reads the reply, which continues the last message if that is the assistant's. */
  async function* run(messages: Message[], turn: Turn, kept: Kept): AsyncGenerator<TransportEvent> {
    const last = messages.at(-1);
    const continued = last?.role === 'assistant' ? last : undefined;
    const earlier = continued ? messages.slice(0, -1) : messages;
    // A question that the server never took stays out of the history, or asking again would ask twice.
    save(turn, { ...kept, messages: continued ? messages : messages.slice(0, -1) });

    const tools = turn.pageTools?.map(({ name, ...tool }) => [name, tool] as const) ?? [];
    const body = {
      id: turn.conversationId,
      messages,
      trigger: 'submit-message',
      messageId: continued?.id,
      context: kept.context,
      tools: tools.length > 0 ? Object.fromEntries(tools) : undefined,
    };
    const response = await successful(await request(options, turn, { body }), turn);

    const message = continued ? copyOf(continued) : { id: randomId(), role: 'assistant', parts: [] };
    const reply = new Reply(message);
    const saveReply = (): void => save(turn, { ...kept, messages: [...earlier, copyOf(message)] });
    saveReply();
    try {
      const done = yield* readFrames(response, turn, { read: (chunk) => reply.read(chunk), save: saveReply });
      if (reply.failure) throw new Problem(note('backendError', { detail: reply.failure }));
      if (reply.aborted) throw new Problem(note('backendStopped'));
      if (!done && !reply.finished) throw new Problem(note('streamCut'));
    } finally {
      saveReply();
    }

    const pageTools = new Set(tools.map(([name]) => name));
    for (const part of message.parts) {
      const name = toolNameOf(part);
      if (part.state !== 'input-available' || part.providerExecuted || !pageTools.has(name)) continue;
      yield { type: 'page-call', id: part.toolCallId!, name, config: configOf(part.input) };
    }

    const gates = message.parts.filter(
      ({ state, approval }) => state === 'approval-requested' && !approval?.isAutomatic,
    );
    if (gates.length === 0) return;
    const id = randomId();
    const inputs = Object.fromEntries(gates.map(({ approval, input = null }) => [textOf(approval?.id)!, input]));
    kept = { context: kept.context, requestId: id, inputs };
    saveReply();
    const capabilities = { edits: gates.some(isEditable), reasons: true };
    yield { type: 'request', request: { id, tools: gates.map(toolCallOf) }, capabilities };
  }

  return {
    id: transportId('ai-sdk', options),
    capabilities: { edits: options.acceptsEdits, reasons: true },

    send(text, turn) {
      const messages = [...closeCalls(loadHistory(turn), turn), textMessage({ role: 'user', text })];
      return run(messages, turn, { context: turn.context });
    },

    async *decide({ requestId, decisions }, turn) {
      const { messages: _saved, ...kept } = objectOf(turn.state);
      const messages = loadHistory(turn).map(copyOf);
      const byCall = new Map(decisions.map((decision) => [decision.id, decision]));
      const deciding = new Set<Part>();

      for (const part of (kept.requestId === requestId && messages.at(-1)?.parts) || []) {
        const proposed = own(objectOf(kept.inputs), textOf(part.approval?.id) ?? '');
        // A call that has its result is never approved again.
        if (proposed === undefined || !part.state?.startsWith('approval-')) continue;
        const { approved = false, edited, config, reason } = byCall.get(part.toolCallId) ?? {};
        part.input = approved && edited ? config : proposed;
        part.state = 'approval-responded';
        part.approval = { ...part.approval, approved, reason: (!approved && reason) || undefined };
        deciding.add(part);
      }
      if (deciding.size > 0) yield* run(closeCalls(messages, turn, deciding), turn, kept);
      else if (decisions.some(({ approved }) => approved)) throw new Problem(note('requestClosed'), { refused: true });
    },

    resume: (turn) => run(closeCalls(loadHistory(turn), turn), turn, { context: objectOf(turn.state).context }),
  };
}
