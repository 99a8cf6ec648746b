import { randomId } from '../../model/id.js';
import { stringify, type JsonObject } from '../../model/json/json.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { request } from '../http.js';
import { transportId, type TransportOptions } from '../options.js';
import { withSecretsHidden } from '../secret-hiding.js';
import { readFrames, type Events } from '../sse.js';
import { textOf } from '../wire.js';
import { localized } from '../strings.js';
import { ServerClock } from './server-clock.js';
import { loadFrameworks, translatorFor } from './dialects/index.js';
import { contentOf, withEarlierFiles } from './files.js';
import { readPause } from './interrupts.js';
import { withinBudget } from './kept-messages.js';
import { wholeCall } from './messages.js';
import { accepted, leaveCallsToLedger, ownerOf, readLedger } from './ledger.js';
import { waitsForPage, type PendingInterrupt } from './pause.js';
import { addPageResults, answerPause, writeAnswers, type RunInput } from './resume.js';
import { RunReader } from './run-reader.js';
import { Thread } from './thread.js';

/** A model can answer a cancelled interrupt with another. */
const MAX_CANCELS = 3;

/** How servers answer for an interrupt that they do not know: with `RUN_ERROR`, or with one of these statuses. */
const UNKNOWN_INTERRUPT: unknown[] = ['backendError', 400, 404, 409, 410, 422, 500];

/** Speaks AG-UI, with interrupts and `resume`. */
export function agUiTransport(options: TransportOptions): Transport {
  async function* run(thread: Thread, turn: Turn, input: RunInput): AsyncGenerator<TransportEvent> {
    const { question, actions = [], answered = [], toolAnswers = new Map<string, string>(), ...resuming } = input;
    const { messages, state, context, owner } = thread;
    const runId = randomId();
    const answers = [...toolAnswers].map(([toolCallId, content]) => ({
      id: randomId(),
      role: 'tool',
      toolCallId,
      content,
    }));
    const added = [...answers, ...(question ? [question] : [])];
    const body = {
      threadId: thread.id ?? turn.conversationId,
      runId,
      protocolVersion: '1.0',
      messages: [...(owner ? messages : withEarlierFiles(messages, turn)), ...added],
      state,
      tools: turn.pageTools ?? [],
      context: context === undefined ? [] : [{ description: 'pageContext', value: stringify(context) }],
      // `null` tells this package's server that the page has no mark yet, where an older client says nothing.
      forwardedProps: { owner: owner ?? null },
      ...resuming,
    };
    addPageResults(thread, turn);
    thread.save();
    const smallerBody = (): object => ({ ...body, messages: withinBudget([...messages, ...added], (thread.room = 0)) });
    const response = await accepted(await request(options, turn, { body, smallerBody }), turn);
    const clock = new ServerClock(response);
    thread.owner = ownerOf(response);
    // A question that the server never took stays out of the history, or asking again would ask twice.
    if (question) thread.add(question);
    for (const [callId, answer] of toolAnswers) thread.addResult(callId, answer);
    thread.save();
    if (thread.owner) yield { type: 'on-record' };
    else await loadFrameworks();

    const reader = new RunReader(thread);
    const { calls, results, decisions } = thread;
    const pageTools = new Set(turn.pageTools?.map(({ name }) => name));
    const translator = translatorFor({ calls, results, decisions, answered, pageTools });
    function* read(frame: JsonObject): Events {
      clock.hear(frame.timestamp);
      for (const event of translator.translate(frame)) yield* reader.read(event);
    }
    // The page has shown its own tools' results, which a server may echo.
    const ranInPage = new Set(turn.pageResults?.map(({ callId }) => callId));
    try {
      for await (const event of readFrames(response, turn, { read, save: () => reader.save() })) {
        if (event.type !== 'outcome' || !ranInPage.has(event.callId!)) yield event;
      }
      for (const event of translator.end()) yield* reader.read(event);
      if (!reader.finished) throw new UserFacingError(localized('streamCut'));
      yield* reader.readSnapshot();
    } finally {
      thread.save();
    }
    for (const { callId } of actions) {
      if (!reader.settled.has(callId)) yield { type: 'outcome', callId, status: 'confirmed' };
    }
    yield* reportWaiting(thread, turn, reader, { runId, clock });
  }

  /** Tells of what the finished run waits for: page tools, and a decision. */
  function* reportWaiting(
    thread: Thread,
    turn: Turn,
    reader: RunReader,
    { runId, clock }: { runId: string; clock: ServerClock },
  ): Generator<TransportEvent> {
    const interrupts = [...reader.interrupts.values()];
    const { check } = reader;
    const { pause, request, capabilities } = readPause(runId, interrupts, thread.calls, check, options.acceptsEdits);
    if (interrupts.length > 0) thread.moveOn(pause);
    else thread.pause &&= { ...thread.pause, answered: true };
    thread.save();

    const isForPage = new Map(pause.gates.map((interrupt) => [interrupt.callId, waitsForPage(interrupt)]));
    const pageTools = new Set(turn.pageTools?.map(({ name }) => name));
    for (const [id, call] of thread.calls) {
      const { name } = call.function;
      const isLeftOpen = pageTools.has(name) && reader.newCalls.has(id) && !reader.settled.has(id);
      if ((isForPage.get(id) ?? isLeftOpen) && check.allows(id)) yield { type: 'page-call', ...wholeCall(call) };
    }
    yield* check.notices();
    const expiresAt = clock.local(request.expiresAt);
    if (request.tools.length > 0) yield { type: 'request', request: { ...request, expiresAt }, capabilities };
  }

  /**
   * Cancels the interrupts whose answer may never have arrived. The protocol allows no message while one is open,
   * and on Strands such a message ends the thread for good.
   */
  async function* cancelOpenInterrupts(thread: Thread, turn: Turn): AsyncGenerator<TransportEvent> {
    for (let count = 0; count < MAX_CANCELS; count++) {
      const paused = thread.pause;
      if (!paused || paused.answered || paused.safeResend) return;
      const open = paused.gates.filter(({ callId, blocked }) => blocked || !thread.hasRealResult(callId));
      if (open.length === 0) return;
      await loadFrameworks({ refused: true });
      const input = writeAnswers(paused, open, () => ({ isWithdrawn: true }));
      // A tool message cannot withdraw a call without saying that it never ran.
      if (!input?.resume || input.toolAnswers?.size) return thread.abandon();
      thread.closeCalls();
      const closed = new Map(open.map(({ callId }) => [callId, textOf(thread.results.get(callId)?.content) ?? '']));
      try {
        for await (const event of run(thread, turn, input)) {
          // A server that keeps nothing would say "cancelled" even of a call that has run.
          const callId = (event.type === 'outcome' && event.callId) || '';
          if (closed.has(callId)) thread.addResult(callId, closed.get(callId)!);
          else if (event.type !== 'request' && event.type !== 'page-call') yield event;
        }
      } catch (error) {
        // A server that had the answer after all knows no such interrupt, and would say so before every message.
        const { code, values } = textOfError(error);
        if (!UNKNOWN_INTERRUPT.includes(values?.status ?? code)) throw error;
        return;
      }
    }
  }

  return {
    id: transportId('ag-ui', options),

    acceptsFiles: async (turn) => (await import('./file-limits.js')).askFileLimits(options, turn),

    async *send(text, turn) {
      const thread = new Thread(turn);
      const { messageId: id = randomId() } = turn;
      // A message that is sent again takes the place of its first attempt, and of what came of that.
      const attempt = thread.messages.findIndex((message) => message.id === id);
      if (attempt >= 0) {
        thread.closeCalls();
        thread.replace(thread.messages.slice(0, attempt));
      }
      addPageResults(thread, turn);
      yield* cancelOpenInterrupts(thread, turn);
      thread.closeCalls();
      thread.moveOn();
      if (thread.owner) leaveCallsToLedger(thread);
      thread.context = turn.context;
      yield* run(thread, turn, { question: { id, role: 'user', content: contentOf(text, turn.files) } });
    },

    async *decide(verdict, turn) {
      const thread = new Thread(turn);
      const paused = [thread.pause, ...thread.earlier].find((pause) => pause?.id === verdict.requestId);
      if (!thread.owner) await loadFrameworks({ refused: true });
      const input = paused && answerPause(thread, turn, paused, verdict);
      if (input?.answered?.length) {
        yield* withSecretsHidden(verdict.decisions, (secrets) => {
          if (secrets) thread.hide(secrets);
          return run(thread, turn, input);
        });
      } else if (verdict.decisions.some(({ approved }) => approved)) {
        throw new UserFacingError(localized('requestClosed'), { refused: true });
      } else if (paused && !input) thread.abandon();
    },

    check: (query, turn) => readLedger(options, query, turn),

    resume(turn) {
      const thread = new Thread(turn);
      const isWaiting = (interrupt: PendingInterrupt): boolean =>
        waitsForPage(interrupt) && !thread.results.has(interrupt.callId);
      if (thread.pause?.gates.some(isWaiting)) return run(thread, turn, answerPause(thread, turn, thread.pause) ?? {});
      addPageResults(thread, turn);
      return run(thread, turn, {});
    },
  };
}
