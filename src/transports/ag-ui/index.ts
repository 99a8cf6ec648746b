import type { Verdict } from '../../model/decision.js';
import { randomId } from '../../model/id.js';
import { isObject, stringify } from '../../model/json.js';
import { Problem } from '../../model/problem.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { request, successful } from '../http.js';
import type { TransportOptions } from '../options.js';
import { readFrames } from '../sse.js';
import { asText } from '../wire.js';
import { note } from '../words.js';
import { payloadFor, readPause, type Gate, type Pause } from './interrupts.js';
import { Run } from './run.js';
import { argumentsOf, Thread, type Message } from './thread.js';

/** What a run adds to the thread's history. */
interface RunInput {
  question?: Message;
  parentRunId?: string;
  resume?: object[];
  /** The approved gates that have no tool call, and so will get no result. */
  actions?: Gate[];
}

/** Adds the page tools' results to the history, but for those that answer an interrupt. */
function addPageResults(thread: Thread, turn: Turn, gates: Gate[] = []): void {
  const gated = new Set(gates.map(({ callId }) => callId));
  for (const { callId, output, isError } of turn.pageResults ?? []) {
    if (!gated.has(callId)) thread.addResult(callId, asText(output), isError ? asText(output) : undefined);
  }
}

/** Answers every open gate of a pause, and notes in the thread what was decided. */
function answerPause(thread: Thread, turn: Turn, pause: Pause, verdict?: Verdict): RunInput {
  const decisions = new Map(verdict?.decisions.map((decision) => [decision.id, decision]));
  const pageResults = new Map(turn.pageResults?.map((result) => [result.callId, result]));
  // A call that has its result is approved again only where the server knows a repeat.
  const gates = pause.gates.filter(({ callId }) => pause.safeResend || !thread.results.has(callId));
  const edits = new Map(Object.entries(thread.edits));

  const resume = gates.map((gate) => {
    const decision = decisions.get(gate.callId);
    const result = pageResults.get(gate.callId);
    let payload = payloadFor(gate, decision, verdict?.cause);
    if (gate.answer === 'page') payload = result?.isError ? { error: result.output } : result?.output;
    else thread.declined[decision?.approved ? 'delete' : 'add'](gate.callId);
    if (decision?.approved && decision.edited) edits.set(gate.callId, stringify(decision.config));
    else edits.delete(gate.callId);
    return { interruptId: gate.id, status: payload === undefined ? 'cancelled' : 'resolved', payload };
  });
  thread.edits = Object.fromEntries(edits);
  addPageResults(thread, turn, gates);
  const actions = gates.filter(({ id, callId }) => id === callId && decisions.get(callId)?.approved);
  return { parentRunId: pause.id, resume, actions: actions.filter(({ callId }) => !thread.calls.has(callId)) };
}

/** Speaks AG-UI, with interrupts and `resume`. */
export function agUiTransport(options: TransportOptions): Transport {
  async function* run(thread: Thread, turn: Turn, input: RunInput): AsyncGenerator<TransportEvent> {
    const { question, actions = [], ...resuming } = input;
    const { messages, state, context } = thread;
    const runId = randomId();
    const body = {
      threadId: turn.conversationId,
      runId,
      protocolVersion: '1.0',
      messages: question ? [...messages, question] : [...messages],
      state,
      tools: turn.pageTools ?? [],
      context: context === undefined ? [] : [{ description: 'pageContext', value: stringify(context) }],
      forwardedProps: {},
      ...resuming,
    };
    addPageResults(thread, turn);
    thread.save();
    const response = await successful(await request(options, turn, { body }), turn);
    // A question that the server never took stays out of the history, or asking again would ask twice.
    if (question) thread.add(question);
    thread.save();

    const reader = new Run(thread);
    // The page has shown its own tools' results, which a server may echo.
    const ranInPage = new Set(turn.pageResults?.map(({ callId }) => callId));
    try {
      for await (const event of readFrames(response, turn, reader)) {
        if (event.type !== 'outcome' || !ranInPage.has(event.callId!)) yield event;
      }
      if (!reader.finished) throw new Problem(note('streamCut'));
      yield* reader.readSnapshot();
    } finally {
      thread.save();
    }
    for (const { callId } of actions) {
      if (!reader.settled.has(callId)) yield { type: 'outcome', callId, status: 'confirmed' };
    }
    yield* pause(thread, turn, reader, runId);
  }

  /** Tells of what the finished run waits for: page tools, and a decision. */
  function* pause(thread: Thread, turn: Turn, reader: Run, runId: string): Generator<TransportEvent> {
    const interrupts = [...reader.interrupts.values()];
    const { pause, request, capabilities } = readPause(runId, interrupts, thread.calls, options.acceptsEdits);
    thread.pauses = [...thread.pauses.filter(({ safeResend }) => safeResend), ...(interrupts.length ? [pause] : [])];
    thread.save();

    const answers = new Map(pause.gates.map(({ callId, answer }) => [callId, answer]));
    const pageTools = new Set(turn.pageTools?.map(({ name }) => name));
    for (const [id, call] of thread.calls) {
      const { name } = call.function;
      const isLeftOpen = pageTools.has(name) && !reader.settled.has(id) && !thread.declined.has(id);
      if (answers.has(id) ? answers.get(id) !== 'page' : !isLeftOpen) continue;
      const config = argumentsOf(call);
      yield { type: 'page-call', id, name, config: isObject(config) ? config : { input: config } };
    }
    if (request.tools.length > 0) yield { type: 'request', request, capabilities };
  }

  return {
    send(text, turn) {
      const thread = new Thread(turn);
      addPageResults(thread, turn);
      thread.closeCalls();
      thread.context = turn.context;
      return run(thread, turn, { question: { id: randomId(), role: 'user', content: text } });
    },

    async *decide(verdict, turn) {
      const thread = new Thread(turn);
      const paused = thread.pauses.find(({ id }) => id === verdict.requestId);
      const input = paused && answerPause(thread, turn, paused, verdict);
      if (input?.resume?.length) yield* run(thread, turn, input);
      else if (verdict.decisions.some(({ approved }) => approved)) {
        throw new Problem(note('requestClosed'), { refused: true });
      }
    },

    resume(turn) {
      const thread = new Thread(turn);
      const isWaiting = ({ answer, callId }: Gate): boolean => answer === 'page' && !thread.results.has(callId);
      const paused = thread.pauses.findLast(({ gates }) => gates.some(isWaiting));
      if (paused) return run(thread, turn, answerPause(thread, turn, paused));
      addPageResults(thread, turn);
      return run(thread, turn, {});
    },
  };
}
