// One server process for load.ts. It sends its address, and then answers each message with what it has used.
import { once } from 'node:events';
import type { Provider } from '../../src/core.js';
import { sqlLedger, toNodeHandler } from '../../src/server.js';
import { serve } from '../node/server/support/serve.js';
import { connect } from '../postgres/support/database.js';
import { ASK_AND_WAIT, paymentHandler, script } from './turn-server.js';

/** To one message it says a word, and then thinks until the client leaves. */
const provider: Provider = {
  name: 'scripted',
  timeout: 600_000,
  async *respond(prompt) {
    const last = prompt.messages.at(-1);
    if (last?.role !== 'user' || last.text !== ASK_AND_WAIT) return yield* script.respond(prompt);
    yield { type: 'text', delta: 'Thinking' };
    await once(prompt.signal, 'abort');
  },
};

const { client } = await connect(process.argv[2]!);
const { url } = await serve(toNodeHandler(paymentHandler(await sqlLedger(client), { provider, historyLimit: 20 })));
process.on('disconnect', () => process.exit());
process.on('message', (wanted) => {
  if (wanted === 'memory') globalThis.gc!();
  const { user, system } = process.cpuUsage();
  process.send!({ cpu: (user + system) / 1000, ...process.memoryUsage() });
});
process.send!(url);
