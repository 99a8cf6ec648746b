// One run: its request, its stream, and what it leaves waiting.
import { randomId } from '../../model/id.js';
import { stringify } from '../../model/json/json.js';
import type { TransportEvent, Turn } from '../../model/transport.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { request } from '../http.js';
import type { TransportOptions } from '../options.js';
import { readFrames, type Events } from '../sse.js';
import { localized } from '../strings.js';
import { fromDialects } from './dialects/index.js';
import { withEarlierFiles } from './files.js';
import { AgUiFrameReader } from './frame-reader.js';
import { holdsHistory, partialRunId, takeHistoryBack, unheldMessages, wantsHistory } from './held-history.js';
import { readPause } from './interrupts.js';
import { withinBudget } from './kept-messages.js';
import { accepted, ownerOf } from './ledger.js';
import { wholeCall } from './messages.js';
import { waitsForPage, type Pause } from './pause.js';
import { addPageResults, type RunInput } from './resume.js';
import { RunReader } from './run-reader.js';
import { ServerClock } from './server-clock.js';
import type { Thread } from './thread.js';

/** Leaves a pause unanswered for good, and tells of the other calls that end with it. */
export function* leaveUnanswered(thread: Thread, { gates, sent }: Pause): Events {
  const asked = new Set(gates.map(({ callId }) => callId));
  const held = new Set(sent ? [] : gates.flatMap(({ holds = [] }) => holds));
  for (const callId of held) thread.declined.add(callId);
  thread.abandon();
  for (const callId of held) if (!asked.has(callId)) yield { type: 'outcome', callId, status: 'skipped' };
}

export class Run {
  readonly #id = randomId();
  readonly #options: TransportOptions;
  readonly #thread: Thread;
  readonly #turn: Turn;
  readonly #input: RunInput;
  readonly #pageTools: Set<string>;

  constructor(options: TransportOptions, thread: Thread, turn: Turn, input: RunInput) {
    this.#options = options;
    this.#thread = thread;
    this.#turn = turn;
    this.#input = input;
    this.#pageTools = new Set(turn.pageTools?.map(({ name }) => name));
  }

  async *events(): AsyncGenerator<TransportEvent> {
    const thread = this.#thread;
    const { actions = [], answered = [] } = this.#input;
    const response = await this.#post();
    const clock = new ServerClock(response);
    if (thread.owner) yield { type: 'on-record' };

    let isStuck = false;
    const { calls, results, decisions } = thread;
    const reader = new RunReader(thread);
    const context = {
      calls,
      results,
      decisions,
      answered,
      pageTools: this.#pageTools,
      isDoubtful: (callId: string) => !reader.check.allows(callId),
      abandon: () => (isStuck = true),
    };
    const frames = new AgUiFrameReader(thread, reader, context, clock);
    // The page has shown its own tools' results, which a server may echo.
    const ranInPage = new Set(this.#turn.pageResults?.map(({ callId }) => callId));
    try {
      for await (const event of readFrames(response, this.#turn, frames)) {
        if (event.type !== 'outcome' || !ranInPage.has(event.callId!)) yield event;
      }
      yield* frames.end();
      if (!reader.finished) throw new UserFacingError(localized('streamCut'));
      yield* reader.readSnapshot();
    } finally {
      thread.save();
    }
    for (const { callId } of actions) {
      if (!reader.settled.has(callId)) yield { type: 'outcome', callId, status: 'confirmed' };
    }
    if (isStuck) thread.abandon();
    else yield* this.#reportWaiting(reader, clock);
  }

  async #post(): Promise<Response> {
    const thread = this.#thread;
    const turn = this.#turn;
    const { question, toolAnswers = [], parentRunId, resume, forwardedProps } = this.#input;
    const { state, context, owner, isHeld } = thread;
    const isPartial = isHeld && !!question;
    // An activity is for the page alone.
    const messages = isHeld
      ? unheldMessages(thread, turn, !!question)
      : thread.messages.filter(({ role }) => role !== 'activity');
    const answers = [...toolAnswers].map(([toolCallId, content]) => ({
      id: randomId(),
      role: 'tool',
      toolCallId,
      content,
    }));
    const leadIn = fromDialects((dialect) => dialect.messagesBeforeAnswers?.(this.#input.answered ?? [])) ?? [];
    const added = [...leadIn, ...answers, ...(question ? [question] : [])];
    const body = {
      threadId: thread.id ?? turn.conversationId,
      runId: isPartial ? partialRunId(this.#id) : this.#id,
      protocolVersion: '1.0',
      messages: [...(owner ? messages : withEarlierFiles(messages, turn)), ...added],
      state,
      tools: turn.pageTools ?? [],
      context: context === undefined ? [] : [{ description: 'pageContext', value: stringify(context) }],
      // `null` tells this package's server that the page has no mark yet, where an older client says nothing.
      forwardedProps: {
        owner: owner ?? null,
        ...(owner && { statuses: ['awaiting'] }),
        ...(isPartial && { history: 'omitted' }),
        ...forwardedProps,
      },
      parentRunId,
      resume,
    };
    addPageResults(thread, turn);
    thread.save();
    const smallerBody = (): object => ({ ...body, messages: withinBudget([...messages, ...added], (thread.room = 0)) });
    const response = await request(this.#options, turn, { body, smallerBody });
    if (isPartial && (await wantsHistory(response, turn))) {
      takeHistoryBack(thread, turn);
      return this.#post();
    }
    await accepted(response, turn);
    if (holdsHistory(response)) thread.isHeld = true;
    else if (isPartial) takeHistoryBack(thread, turn);
    thread.owner = ownerOf(response);
    // A question that the server never took stays out of the history, or asking again would ask twice.
    if (question) thread.add(question);
    for (const [callId, answer] of toolAnswers) thread.addResult(callId, answer);
    thread.save();
    return response;
  }

  /** Tells of what the finished run waits for: page tools, and a decision. */
  *#reportWaiting(reader: RunReader, clock: ServerClock): Events {
    const thread = this.#thread;
    const interrupts = [...reader.interrupts.values()];
    const { check } = reader;
    const { acceptsEdits } = this.#options;
    const { pause, request, capabilities } = readPause(this.#id, interrupts, thread.calls, check, acceptsEdits);
    const unanswered = new Set(this.#input.unanswered);
    // The server asks again about what the person has just declined.
    if (interrupts.length > 0 && pause.gates.every(({ id }) => unanswered.has(id))) {
      return yield* leaveUnanswered(thread, pause);
    }
    thread.pause &&= { ...thread.pause, answered: true };
    if (interrupts.length > 0) thread.moveOn(pause);
    thread.save();

    const isForPage = new Map(pause.gates.map((interrupt) => [interrupt.callId, waitsForPage(interrupt)]));
    for (const [id, call] of thread.calls) {
      const isLeftOpen = this.#pageTools.has(call.function.name) && reader.newCalls.has(id) && !reader.settled.has(id);
      if ((isForPage.get(id) ?? isLeftOpen) && check.allows(id)) yield { type: 'page-call', ...wholeCall(call) };
    }
    yield* check.notices();
    const expiresAt = clock.local(request.expiresAt);
    if (request.tools.length > 0) yield { type: 'request', request: { ...request, expiresAt }, capabilities };
  }
}
