import type { Transport } from '../model/transport.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { lifecycleOf, type LifecycleOptions } from './calls/turn-context.js';
import { ActiveTurns } from './loop/active-turns.js';
import { RecentMessages } from './loop/recent-messages.js';
import { localized } from './loop/strings.js';
import { remoteEngine, withLock, type RemoteSetup } from './remote-engine.js';
import type { ServedAssistant } from './served-assistant.js';
import { atLeastOne } from './shared/options.js';
import { readRules, type Rule } from './tools/rules.js';

/** What {@link remoteAssistant} takes. */
export interface RemoteAssistantOptions extends Pick<LifecycleOptions, 'expiresIn' | 'onError'> {
  /** How to reach the agent. A function is called for each turn, and can give each user headers of their own. */
  transport: Transport | ((person: { user: string }) => Transport | Promise<Transport>);
  /** Rules, by tool name. They bind only the calls that the agent pauses on. */
  tools?: Record<string, Rule>;
  /** How many milliseconds the agent may stay silent. Then a running call is `unknown`. 5 minutes by default. */
  timeout?: number;
  /** How many of the latest messages a turn reads, and an agent that keeps no history is sent. By default all. */
  historyLimit?: number;
}

function checked(transport: Transport): Transport {
  if (typeof transport?.send === 'function' && typeof transport.decide === 'function') return transport;
  throw new TypeError(
    'transport must be a transport, such as aiSdkTransport({ endpoint }), or a function that gives one.',
  );
}

/** Puts a ledger in front of someone else's agent. Give it to `createHandler`, and each approval is sent at most once. */
export function remoteAssistant(options: RemoteAssistantOptions): ServedAssistant {
  const { transport, expiresIn, onError, timeout = 5 * 60_000, historyLimit = Infinity } = options;
  if (typeof transport !== 'function') checked(transport);
  const setup: RemoteSetup = {
    ...lifecycleOf({ tools: [], expiresIn, onError }),
    transportFor: async (user) => (typeof transport === 'function' ? checked(await transport({ user })) : transport),
    rules: readRules(options.tools, ['dependsOn']),
    timeout: atLeastOne('timeout', timeout),
    historyLimit: Math.floor(atLeastOne('historyLimit', historyLimit)),
    activeTurns: new ActiveTurns(),
  };
  return {
    engine: remoteEngine(setup),
    providers: [],
    async cancelSession({ conversationId, user = '', roles, ledger, signal = new AbortController().signal }) {
      if (!ledger) throw new TypeError("cancelSession() needs the handler's ledger, as session.ledger.");
      const scope = { user, conversationId };
      setup.activeTurns.abort(scope, new UserFacingError(localized('runCancelled')));
      if (!(await RecentMessages.read(ledger, scope, 1)).list.length) return;
      await withLock(setup, { ledger, scope, roles, signal, emit() {} }, Infinity, (turn) => turn.cancel());
    },
  };
}
