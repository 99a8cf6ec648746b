import type { Message } from '../../model/messages.js';
import type { Transport } from '../../model/transport.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { TurnContext } from '../calls/turn-context.js';
import type { RecentMessages } from '../loop/recent-messages.js';
import { localized as loopNote } from '../loop/strings.js';
import type { Pacing } from '../shared/pacing.js';
import type { Rule } from '../tools/rules.js';
import type { LockedState } from './locked-state.js';

/** One conversation with an agent, for the length of a turn. */
export interface Link {
  run: TurnContext;
  transport: Transport;
  rules: ReadonlyMap<string, Rule>;
  /** How long the agent may stay silent, in milliseconds. */
  timeout: number;
  state: LockedState;
  /** The latest messages. A pause's `position` is an index into them, and holds until they next reach back. */
  recent: RecentMessages;
  /** How many of the latest messages the transport gets. */
  historyLimit: number;
  pacing?: Pacing;
}

/** The state goes first: a pause is never on record without what it takes to answer it. */
export async function store({ state, recent }: Link, added: Message[]): Promise<void> {
  await state.store();
  for (const message of added) if (!(await recent.add(message))) throw new UserFacingError(loopNote('runBusy'));
}
