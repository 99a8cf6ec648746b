import type { Erasure, Ledger } from '../assistant/calls/ledger.js';
import { endWaits, hasCallsAtWork } from './end-waits.js';
import { requireKey } from './keys.js';
import { erased } from './owner.js';
import { requireTime, type Time } from './time.js';
import type { Turns } from './turns.js';

/** The conversations to erase: a user's, one of them, or all whose last write was before a time. */
export type EraseOptions = { user: string; conversationId?: string } | { before: Time };

const USAGE = 'erase() takes {user}, {user, conversationId} or {before}';

/** A slip here would erase more than was meant, so nothing is passed over. */
export function checkErasure(given: EraseOptions | Erasure): Erasure {
  const { user, conversationId, before, ...others } = { ...given } as Record<string, unknown>;
  const [stray] = Object.keys(others);
  if (stray) throw new TypeError(`${USAGE}, but was given "${stray}".`);
  const erasure: Erasure = {};
  if (before === undefined || conversationId !== undefined || 'user' in given) {
    erasure.user = requireKey(`${USAGE}, and user`, user);
  }
  if (conversationId !== undefined) erasure.conversationId = requireKey('conversationId', conversationId);
  return before === undefined ? erasure : { ...erasure, before: requireTime('before', before) };
}

/** A ledger takes a call that is held back with an agent's pause for one that runs. If no other does, this tries again. */
async function eraseHeld(ledger: Ledger, { user, before, ...rest }: Erasure): Promise<boolean> {
  if (user === undefined || before !== undefined) return false;
  const owner = { user, ...rest };
  if (await hasCallsAtWork(ledger, owner)) return false;
  await endWaits(ledger, owner);
  return ledger.erase!(owner);
}

/** Erases conversations from the ledger, and ends their turns in this process. */
export async function erase(ledger: Ledger, turns: Turns, options: EraseOptions): Promise<void> {
  const erasure = checkErasure(options);
  if (!ledger.erase)
    throw new TypeError('erase() needs the methods erase() and standingOf(), which this ledger lacks.');
  // The ledger cannot know of a call that runs on here after its lease was lost.
  const runsHere = turns.scopesOfCalls.some(
    ({ user, conversationId }) =>
      user === erasure.user && conversationId === (erasure.conversationId ?? conversationId) && !erasure.before,
  );
  if (runsHere || !((await ledger.erase(erasure)) || (await eraseHeld(ledger, erasure)))) {
    throw new Error('Nothing was erased, because a call is running there. Try again when it has ended.');
  }
  for (const { scope, controller } of turns.underway) {
    if ((await ledger.standingOf?.(scope)) === 'erased') controller.abort(erased());
  }
}
