import { isGrantable } from './calls/grants.js';
import { headingOf, withHeading } from './calls/heading.js';
import { turnContextOf, type Lifecycle } from './calls/turn-context.js';
import type { Command, Engine } from './engine.js';
import type { ActiveTurns } from './loop/active-turns.js';
import { AssistantLoop, type Loop } from './loop/assistant-loop.js';
import { paced } from './loop/paced-provider.js';
import { readPast, recount } from './loop/recount.js';

/** All that an assistant with its own model and tools is made of. */
export type Setup = Lifecycle & Loop & { activeTurns: ActiveTurns };

function carryOut(loop: AssistantLoop, command: Command): Promise<void> {
  switch (command.type) {
    case 'send':
      return loop.send(command.message);
    case 'decide':
      return loop.decide(command.decision, command.message);
    case 'review':
      return loop.review(command.review);
    case 'resume':
      return loop.resume();
  }
}

/** The engine that asks a provider and runs the tools itself. */
export function loopEngine(setup: Setup): Engine {
  return {
    onError: setup.onError,
    needsApprovers: [...setup.tools.values()].some((tool) => tool.approval),
    runTurn: ({ command, pageResults = [], lease = setup.lease, pacing, ...environment }) =>
      setup.activeTurns.during(environment.scope, environment.signal, async (signal) => {
        const emit: typeof environment.emit = (event) => environment.emit(withHeading(event, setup.tools));
        const run = turnContextOf({ ...setup, lease }, { ...environment, signal, emit });
        const provider = pacing ? paced(setup.provider, pacing) : setup.provider;
        const loop = await AssistantLoop.open(run, { ...setup, provider });
        await loop.takePageResults(pageResults);
        await carryOut(loop, command);
      }),
    headingOf: (name) => headingOf(setup.tools.get(name)),
    rememberedTools: () => [...setup.tools.values()].filter(isGrantable),
    recount: async (ledger, scope, since) => {
      const run = turnContextOf(setup, { ledger, scope, signal: new AbortController().signal, emit() {} });
      const past = await readPast(ledger, scope, since);
      return (await recount(run, past)).map((event) => withHeading(event, setup.tools));
    },
  };
}
