import { AssistantLoop } from '../assistant/loop/assistant-loop.js';
import type { Ledger, Scope } from '../assistant/calls/ledger.js';
import type { Setup } from '../assistant/operations.js';
import { turnContextOf, type TurnContext } from '../assistant/calls/turn-context.js';
import { streamOf } from '../assistant/shared/stream.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { AgUiWriter, type WireEvent } from './ag-ui-events.js';
import { Backlog, paced } from './backlog.js';
import { eventStream } from './event-stream.js';
import { HttpProblem, orBadRequest, tellable } from './http.js';
import type { Posted } from './operations.js';
import { admit, erased, markOwner } from './owner.js';
import { readRunInput } from './run-input.js';
import type { Turns } from './turns.js';

/** What a handler's runs share. */
export interface Server {
  setup: Setup;
  ledger: Ledger;
  turns: Turns;
}

/** A turn whose conversation is erased under it fails in many ways, which all have that one cause. */
async function causeOf(error: unknown, ledger: Ledger, scope: Scope): Promise<unknown> {
  const standing = await ledger.standingOf?.(scope).catch(() => undefined);
  return standing === 'erased' ? erased() : error;
}

/** Serves one AG-UI run. */
export async function serveRun({ setup, ledger, turns }: Server, { body, user, signal }: Posted): Promise<Response> {
  const input = orBadRequest(() => readRunInput(body));
  const { threadId, runId, pageTools } = input;
  const scope = { user, conversationId: threadId };
  turns.refuseIfClosed();
  const { owner, standing } = await admit(ledger, scope, input.owner);
  turns.refuseIfClosed();

  const controller = new AbortController();
  const leave = (): void => controller.abort();
  const isLeaving = (error: unknown): boolean =>
    error === controller.signal.reason && !(error instanceof UserFacingError);
  if (signal.aborted) leave();
  signal.addEventListener('abort', leave);

  const backlog = new Backlog();
  const loop = { ...setup, provider: paced(setup.provider, backlog) };
  const converse = (emit: TurnContext['emit'], track: TurnContext['track']): Promise<void> =>
    setup.sessions.during(scope, controller.signal, async (signal) => {
      try {
        const run = turnContextOf(setup, { ledger, scope, emit, track, pageTools, signal });
        await input.act(await AssistantLoop.open(run, loop), standing === 'new');
      } catch (error) {
        throw isLeaving(error) ? error : await causeOf(error, ledger, scope);
      }
    });
  const events = streamOf((emit) =>
    turns.start({ scope, controller }, (track) => converse((event) => backlog.add(event) && emit(event), track)),
  );

  // A decision is refused before its first event, so waiting for that event lets a refusal be a 4xx.
  const first = events.next();
  await (input.decides &&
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
        yield writer.write(next.value);
      }
      yield writer.finish();
    } catch (error) {
      if (!isLeaving(error)) yield writer.fail(tellable(setup, error, scope));
    }
  }
  return markOwner(eventStream(written(), leave), owner);
}
