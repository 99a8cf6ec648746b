import type { Message } from '../model/messages.js';
import type { Transport } from '../model/transport.js';
import type { PastEvent } from './calls/events.js';
import { isGrantable } from './calls/grants.js';
import { headingOf } from './calls/heading.js';
import { isRequestOf } from './calls/request.js';
import { turnContextOf, type Lifecycle, type TurnContext, type TurnEnvironment } from './calls/turn-context.js';
import type { Command, Engine, EngineTurn } from './engine.js';
import type { ActiveTurns } from './loop/active-turns.js';
import { isFromUser, RecentMessages } from './loop/recent-messages.js';
import { readPast, recount } from './loop/recount.js';
import type { Rule } from './tools/rules.js';
import { LockedState } from './remote/locked-state.js';
import { callsOf, pauseAt, withAgentWords } from './remote/pause.js';
import { RemoteTurn } from './remote/remote-turn.js';
import { ruledTool, ruleFor } from './remote/ruled-tool.js';

/** All that an assistant in front of an agent is made of. */
export interface RemoteSetup extends Lifecycle {
  transportFor(user: string): Transport | Promise<Transport>;
  rules: ReadonlyMap<string, Rule>;
  timeout: number;
  historyLimit: number;
  activeTurns: ActiveTurns;
}

/** A context in which each call that the agent asked about has a tool of its own, and every row its rule's heading. */
function contextOf(setup: RemoteSetup, environment: TurnEnvironment, messages: () => readonly Message[]): TurnContext {
  return turnContextOf(setup, {
    ...environment,
    emit: (event) => environment.emit(withRuleHeading(event, setup)),
    toolsFor(callId) {
      const isIt = ({ id }: { id: string }): boolean => id === callId;
      const message = messages().findLast((each) => callsOf(each).some(isIt));
      const call = message && callsOf(message).find(isIt);
      return new Map(call && [[call.name, ruledTool(call, ruleFor(call.name, setup.rules))]]);
    },
  });
}

function withRuleHeading<Event extends { type: string; name?: string }>(event: Event, { rules }: RemoteSetup): Event {
  return event.type === 'call' ? { ...event, ...headingOf(rules.get(event.name!)) } : event;
}

/** Does work on a conversation once no other turn has it, for which it waits `patience` milliseconds. */
export function withLock(
  setup: RemoteSetup,
  { lease = setup.lease, pacing, ...environment }: Omit<EngineTurn, 'command'>,
  patience: number,
  work: (turn: RemoteTurn) => Promise<void>,
): Promise<void> {
  const { ledger, scope } = environment;
  const { rules, timeout, historyLimit } = setup;
  return setup.activeTurns.during(scope, environment.signal, async (signal) => {
    let messages: readonly Message[] = [];
    const run = contextOf({ ...setup, lease }, { ...environment, signal, pageTools: undefined }, () => messages);
    const transport = await setup.transportFor(scope.user);
    await LockedState.during(run, patience, async (state) => {
      const recent = await RecentMessages.read(ledger, scope, historyLimit);
      // An open pause has the context of the message that led to it.
      await recent.reachUntil((list) => list.some(isFromUser));
      messages = recent.list;
      await work(new RemoteTurn({ run, transport, state, recent, pacing, rules, timeout, historyLimit }));
    });
  });
}

function carryOut(turn: RemoteTurn, command: Command): Promise<void> {
  switch (command.type) {
    case 'send':
      return turn.send(command.message);
    case 'decide':
      return turn.decide(command.decision, command.message);
    case 'review':
      return turn.review(command.review);
    case 'resume':
      return turn.resume();
  }
}

/** The engine that has someone else's agent answer, and run the tools. */
export function remoteEngine(setup: RemoteSetup): Engine {
  const rules = [...setup.rules];
  return {
    onError: setup.onError,
    needsState: true,
    needsApprovers: rules.some(([, { approval }]) => approval),
    runTurn({ command, ...turn }) {
      // A message outwaits the lock of a process that was killed. A decision outwaits any, to learn its outcome.
      const patience = command.type === 'send' ? (turn.lease ?? setup.lease) + 1000 : Infinity;
      return withLock(setup, turn, patience, (locked) => carryOut(locked, command));
    },
    rememberedTools: () =>
      rules.map(([name, { title, remember, risk }]) => ({ name, title, remember, risk })).filter(isGrantable),
    headingOf: (name) => headingOf(setup.rules.get(name)),
    async recount(ledger, scope, since) {
      const past = await readPast(ledger, scope, since);
      const { messages } = past;
      const run = contextOf(setup, { ledger, scope, signal: new AbortController().signal, emit() {} }, () => messages);
      const pauses = messages.flatMap((_, position) => pauseAt(messages, position) ?? []);
      return (await recount(run, past)).map((event): PastEvent => {
        if (event.type !== 'request') return withRuleHeading(event, setup);
        const pause = pauses.find(({ id }) => isRequestOf(id, event.request.id));
        return pause ? { ...event, request: withAgentWords(event.request, pause) } : event;
      });
    },
  };
}
