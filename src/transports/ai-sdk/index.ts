import { randomId } from '../../model/id.js';
import { isObject, own, type Json } from '../../model/json/json.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { ToolCall } from '../../model/request/request.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { CallCheck } from '../call-check.js';
import { request, successful } from '../http.js';
import { transportId, type TransportOptions } from '../options.js';
import { saveState } from '../saved-state.js';
import { withSecretsHidden } from '../secret-hiding.js';
import type { TypedSecrets } from '../secrets/typed-secrets.js';
import { readFrames } from '../sse.js';
import { textOf } from '../wire.js';
import { localized } from '../strings.js';
import { questionOf, withFiles } from './held-files.js';
import { awaitsResult, closeCalls, copyOf, toolNameOf, type UiMessage, type Part } from './history.js';
import { withinBudget, withoutSecrets } from './kept-history.js';
import { configOf, ReplyReader } from './reply-reader.js';
import { readChat, type Kept } from './saved-chat.js';
import { localized as sdkNote } from './strings.js';

/** Tells of the calls that the server has left to the page, and of anything that ended its answer early. */
function* reportOpenCalls(
  { parts }: UiMessage,
  { check, ranOutOfSteps }: ReplyReader,
  turn: Turn,
): Generator<TransportEvent> {
  const pageTools = new Set(turn.pageTools?.map(({ name }) => name));
  const isPaused = parts.some(({ state }) => state === 'approval-requested');
  for (const part of parts) {
    const [id = '', name] = [part.toolCallId, toolNameOf(part)];
    if (part.state === 'input-streaming') check.tell(localized('callCutShort', { name }));
    if (part.state !== 'input-available' || part.providerExecuted || !check.allows(id)) continue;
    if (pageTools.has(name)) yield { type: 'page-call', id, name, config: configOf(part.input) };
    else if (!isPaused) check.tell(sdkNote('aiSdkNoSuchTool', { name }));
  }
  if (ranOutOfSteps && !parts.some(awaitsResult)) check.tell(localized('endedAtStepLimit'));
  yield* check.notices();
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
  async function* run(
    messages: UiMessage[],
    turn: Turn,
    kept: Kept,
    secrets?: TypedSecrets,
  ): AsyncGenerator<TransportEvent> {
    const last = messages.at(-1);
    const continued = last?.role === 'assistant' ? last : undefined;
    const earlier = continued ? messages.slice(0, -1) : messages;
    let room: number | undefined;
    const saveWith = (latest: UiMessage[]): void => {
      const hidden = latest.map(copyOf).map((message) => (secrets ? withoutSecrets(message, secrets) : message));
      saveState(turn, { ...kept, messages: withinBudget([...earlier, ...hidden], room) });
    };
    // A question that the server never took stays out of the history, or asking again would ask twice.
    if (continued) saveWith([continued]);
    else saveState(turn, { ...kept, messages: withinBudget(messages.slice(0, -1)) });

    const tools = turn.pageTools?.map(({ name, ...tool }) => [name, tool] as const) ?? [];
    const body = {
      id: turn.conversationId,
      messages: withFiles(messages),
      trigger: 'submit-message',
      messageId: continued?.id,
      context: kept.context,
      tools: tools.length > 0 ? Object.fromEntries(tools) : undefined,
    };
    const smallerBody = (): object => ({ ...body, messages: withFiles(withinBudget(messages, (room = 0)), true) });
    const response = await successful(await request(options, turn, { body, smallerBody }), turn);

    const message = continued ? copyOf(continued) : { id: randomId(), role: 'assistant', parts: [] };
    const reply = new ReplyReader(message, new CallCheck(secrets));
    const saveReply = (): void => saveWith([message]);
    saveReply();
    try {
      const done = yield* readFrames(response, turn, { read: (chunk) => reply.read(chunk), save: saveReply });
      if (reply.failure) throw new UserFacingError(localized('backendError', { detail: reply.failure }));
      if (reply.aborted) throw new UserFacingError(localized('backendStopped'));
      if (!done && !reply.finished) throw new UserFacingError(localized('streamCut'));
    } finally {
      saveReply();
    }

    const approvals = message.parts.filter(
      ({ state, approval }) => state === 'approval-requested' && !approval?.isAutomatic,
    );
    const calls = reply.check.review(approvals.map(toolCallOf));
    yield* reportOpenCalls(message, reply, turn);
    if (approvals.length === 0) return;
    const id = randomId();
    const proposed = ({ toolCallId, input = null }: Part): Json => secrets?.maskedArguments(toolCallId, input) ?? input;
    const inputs = Object.fromEntries(approvals.map((part) => [textOf(part.approval?.id)!, proposed(part)]));
    kept = { context: kept.context, requestId: id, inputs };
    saveReply();
    const capabilities = { edits: approvals.some(isEditable), reasons: true };
    yield { type: 'request', request: { id, tools: calls }, capabilities };
  }

  return {
    id: transportId('ai-sdk', options),
    capabilities: { edits: options.acceptsEdits, reasons: true },
    acceptsFiles: true,

    send(text, turn) {
      const earlier = closeCalls(readChat(turn).messages, turn);
      const messages = [...(turn.limitHistory?.(earlier) ?? earlier), questionOf(text, turn)];
      return run(messages, turn, { context: turn.context });
    },

    async *decide({ requestId, decisions }, turn) {
      const { messages: saved, ...kept } = readChat(turn);
      const messages = saved.map(copyOf);
      const byCall = new Map(decisions.map((decision) => [decision.id, decision]));
      const deciding = new Set<Part>();

      for (const part of (kept.requestId === requestId && messages.at(-1)?.parts) || []) {
        const proposed = own(kept.inputs ?? {}, textOf(part.approval?.id) ?? '');
        // A call that has its result is never approved again.
        if (proposed === undefined || !part.state?.startsWith('approval-')) continue;
        const { approved = false, edited, config, reason } = byCall.get(part.toolCallId) ?? {};
        part.input = approved && edited ? config : proposed;
        part.state = 'approval-responded';
        part.approval = { ...part.approval, approved, reason: (!approved && reason) || undefined };
        deciding.add(part);
      }
      if (deciding.size > 0) {
        yield* withSecretsHidden(decisions, (secrets) =>
          run(closeCalls(messages, turn, deciding), turn, kept, secrets),
        );
      } else if (decisions.some(({ approved }) => approved))
        throw new UserFacingError(localized('requestClosed'), { refused: true });
    },

    resume(turn) {
      const { messages, context } = readChat(turn);
      return run(closeCalls(messages, turn), turn, { context });
    },
  };
}
