import type { Transport } from '../../model/transport.js';
import { transportId, type TransportOptions } from '../options.js';
import { withSecretsHidden } from '../secret-hiding.js';
import { decide } from './decide.js';
import { Exchange } from './exchange.js';
import { send } from './send.js';
import { Threads } from './threads.js';

/** Speaks to LangGraph's own server, in JavaScript or Python. */
export function langGraphTransport(options: TransportOptions): Transport {
  return {
    id: transportId('langgraph', options),
    acceptsFiles: true,
    send: (text, turn) => send(options, text, turn),
    decide: (verdict, turn) =>
      withSecretsHidden(verdict.decisions, (secrets) => decide(new Exchange(options, turn, secrets), verdict, turn)),

    async *restore(turn) {
      const exchange = new Exchange(options, turn);
      const snapshot = await exchange.look();
      if (snapshot) yield* exchange.catchUp(snapshot);
    },

    async list(query, turn) {
      return (await import('./history.js')).listThreads(new Threads(options, turn), query);
    },

    async *open(turn) {
      yield* (await import('./history.js')).openThread(new Exchange(options, turn));
    },

    async delete(turn) {
      const threads = new Threads(options, turn);
      if (await threads.find(turn.conversationId)) await threads.delete(turn.conversationId);
    },
  };
}
