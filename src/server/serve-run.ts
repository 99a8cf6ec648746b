import type { AssistantEvent } from '../assistant/calls/events.js';
import type { Ledger, Scope } from '../assistant/calls/ledger.js';
import type { EngineTurn } from '../assistant/engine.js';
import { streamOf } from '../assistant/shared/stream.js';
import { addUsage, type Usage } from '../assistant/shared/usage.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { AgUiWriter, type WireEvent } from './ag-ui-events.js';
import { Backlog } from './backlog.js';
import { eventStream } from './event-stream.js';
import { markHistoryStored, requireHistory } from './stored-history.js';
import { HttpProblem, orBadRequest, tellable } from './http.js';
import { withoutAwaiting } from './older-clients.js';
import { admit, erased, markOwner } from './owner.js';
import type { Server, SignedInRequest } from './route-context.js';
import { commandOf, readRunInput } from './run-input.js';

/** A turn whose conversation is erased under it fails in many ways, which all have that one cause. */
async function causeOf(error: unknown, ledger: Ledger, scope: Scope): Promise<unknown> {
  const standing = await ledger.standingOf?.(scope).catch(() => undefined);
  return standing === 'erased' ? erased() : error;
}

/** Runs a turn, and tells `onEvent` of its end, however that comes. */
async function runAndTell({ assistant, onEvent }: Server, turn: EngineTurn): Promise<void> {
  const started = Date.now();
  let usage: Usage | undefined;
  try {
    await assistant.engine.runTurn({ ...turn, onUsage: (more) => (usage = addUsage(usage, more)) });
  } finally {
    onEvent?.({ type: 'turn-ended', ...turn.scope, ms: Date.now() - started, ...(usage && { usage }) });
  }
}

/** Serves one AG-UI run. */
export async function serveRun(server: Server, request: SignedInRequest): Promise<Response> {
  const { body, user, userName, roles, signal } = request;
  const { assistant, ledger, lease, turns } = server;
  const { engine } = assistant;
  turns.refuseIfClosed();
  const input = orBadRequest(() => readRunInput(body, server.files));
  const { threadId, runId, pageTools, pageResults } = input;
  const scope = { user, conversationId: threadId };
  const { owner, standing } = await admit(ledger, scope, input.owner);
  if (input.omitsHistory) await requireHistory(ledger, scope, standing);
  turns.refuseIfClosed();

  const controller = new AbortController();
  const leave = (): void => controller.abort();
  const isLeaving = (error: unknown): boolean =>
    error === controller.signal.reason && !(error instanceof UserFacingError);
  if (signal.aborted) leave();
  signal.addEventListener('abort', leave);

  const backlog = new Backlog();
  const command = commandOf(input, standing === 'new');
  const turn = {
    scope,
    roles,
    userName,
    hasApprovers: !!ledger.listAwaiting,
    ledger,
    command,
    pageTools,
    pageResults,
    lease,
    pacing: backlog,
    signal: controller.signal,
  };
  const events = streamOf<AssistantEvent>((emit) =>
    turns.start({ scope, controller }, (track) =>
      runAndTell(server, { ...turn, track, emit: (event) => backlog.add(event) && emit(event) }).catch(
        async (error: unknown) => {
          throw isLeaving(error) ? error : await causeOf(error, ledger, scope);
        },
      ),
    ),
  );

  // A decision is refused before its first event, so waiting for that event lets a refusal be a 4xx.
  const first = events.next();
  await (input.decision &&
    first.catch((error: unknown) => {
      if (error instanceof HttpProblem) throw error;
      if (error instanceof UserFacingError && error.refused) throw new HttpProblem(422, error.note);
    }));

  async function* written(): AsyncGenerator<WireEvent[]> {
    const writer = new AgUiWriter({ threadId, runId });
    yield writer.start();
    try {
      for (let next = await first; !next.done; next = await events.next()) {
        backlog.take();
        yield writer.write(input.knowsAwaiting ? next.value : withoutAwaiting(next.value));
      }
      yield writer.finish();
    } catch (error) {
      if (!isLeaving(error)) yield writer.fail(tellable(engine, error, scope));
    }
  }
  return markHistoryStored(markOwner(eventStream(written(), leave), owner));
}
