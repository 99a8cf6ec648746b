import type { Verdict } from '../../model/request/decision.js';
import type { TransportEvent, Turn } from '../../model/transport.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { successful } from '../http.js';
import { localized } from '../strings.js';
import type { ThreadTurn } from './thread-turn.js';
import { answerPause } from './pause.js';
import { beforeSending } from './refusal.js';

/** The key in a run's metadata that tells which calls it decides, and how. The thread's messages do not say. */
export const DECIDED = 'tool_confirmation_decided';

/** Names a call there. Its id alone may be used again. */
export const callKey = (messageId: string, callId: string): string => `${messageId}/${callId}`;

/** How the servers in Python and in JavaScript refuse a run, when another device was quicker. */
const THREAD_BUSY = [409, 422];

/** Answers the latest card's pause, if the thread still waits there. Otherwise it tells what happened instead. */
export async function* decide(
  threadTurn: ThreadTurn,
  { requestId, decisions }: Verdict,
  turn: Turn,
): AsyncGenerator<TransportEvent> {
  const { threads, reader } = threadTurn;
  const { saved } = reader;
  const { pause } = saved;

  const snapshot = pause?.requestId === requestId && (await beforeSending(() => threadTurn.look()));
  if (!pause || !snapshot) {
    if (decisions.some(({ approved }) => approved))
      throw new UserFacingError(localized('requestClosed'), { refused: true });
    return;
  }
  if (!threadTurn.stillWaits(snapshot)) return yield* threadTurn.catchUp(snapshot);

  const { thread } = snapshot;
  const { resume, unanswered } = answerPause(pause, decisions);
  if (unanswered.length > 0) await beforeSending(() => threads.decline(thread, unanswered));
  if (Object.keys(resume).length === 0) {
    const declined = { ...thread, declined: [...thread.declined, ...unanswered] };
    return yield* threadTurn.catchUp({ ...snapshot, thread: declined, interrupts: [] });
  }

  const { open } = saved;
  saved.open = open.map((call) => ({ ...call, approved: decisions.find(({ id }) => id === call.id)?.approved }));
  reader.save();
  const decided = Object.fromEntries(
    saved.open.map(({ messageId, id, approved }) => [callKey(messageId, id), approved]),
  );
  // Always by id, since a bare answer would go to whatever the thread waits for by then.
  const input = { command: { resume }, strict_resume: true, metadata: { [DECIDED]: decided } };
  const response = await threads.run(thread.id, input);
  if (THREAD_BUSY.includes(response.status)) {
    saved.open = open;
    reader.save();
    const later = await threadTurn.look();
    if (later && !threadTurn.stillWaits(later)) {
      await response.body?.cancel();
      return yield* threadTurn.catchUp(later);
    }
  }
  await successful(response, turn);
  saved.pause = { ...pause, answered: true };
  reader.save();
  yield* threadTurn.follow(thread.id, response);
}
