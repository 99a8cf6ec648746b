import type { Message } from '../../model/messages.js';
import type { Transport } from '../../model/transport.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { TurnContext } from '../calls/turn-context.js';
import { localized as loopNote } from '../loop/strings.js';
import type { Pacing } from '../shared/pacing.js';
import type { Rule } from '../tools/rules.js';
import type { HeldState } from './held-state.js';

/** One conversation with an agent, for the length of a turn. */
export interface Link {
  run: TurnContext;
  transport: Transport;
  rules: ReadonlyMap<string, Rule>;
  /** How long the agent may stay silent, in milliseconds. */
  timeout: number;
  state: HeldState;
  messages: Message[];
  pacing?: Pacing;
}

/** The state goes first: a pause is never on record without what it takes to answer it. */
export async function store({ run, state, messages }: Link, added: Message[]): Promise<void> {
  await state.store();
  for (const message of added) {
    const won = await run.ledger.saveMessage(run.scope, messages.length, message);
    if (!won) throw new UserFacingError(loopNote('runBusy'));
    messages.push(message);
  }
}
