import type { Transport } from '../../model/transport.js';
import { transportId, type TransportOptions } from '../options.js';
import { withSecretsHidden } from '../secret-hiding.js';
import { decide } from './decide.js';
import { ThreadTurn } from './thread-turn.js';
import { send } from './send.js';
import { Threads } from './threads.js';

/** Speaks to LangGraph's own server, in JavaScript or Python. */
export function langGraphTransport(options: TransportOptions): Transport {
  return {
    id: transportId('langgraph', options),
    acceptsFiles: true,
    send: (text, turn) => send(options, text, turn),
    decide: (verdict, turn) =>
      withSecretsHidden(verdict.decisions, (secrets) => decide(new ThreadTurn(options, turn, secrets), verdict, turn)),

    async *restore(turn) {
      const threadTurn = new ThreadTurn(options, turn);
      const snapshot = await threadTurn.look();
      if (snapshot) yield* threadTurn.catchUp(snapshot);
    },

    async list(query, turn) {
      return (await import('./history.js')).listThreads(new Threads(options, turn), query);
    },

    async *open(turn) {
      yield* (await import('./history.js')).openThread(new ThreadTurn(options, turn));
    },

    async delete(turn) {
      const threads = new Threads(options, turn);
      if (await threads.find(turn.conversationId)) await threads.delete(turn.conversationId);
    },
  };
}
