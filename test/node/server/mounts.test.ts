import { HttpAgent } from '@ag-ui/client';
import express from 'express';
import assert from 'node:assert/strict';
import type { IncomingMessage, RequestListener } from 'node:http';
import { describe, it } from 'node:test';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { createAssistant, type Provider } from '../../../src/core.js';
import { createHandler, toNodeHandler } from '../../../src/server.js';
import { parrot, pay, payTool } from '../assistant/support/fixtures.js';
import { serve } from './support/serve.js';
import { post, say, type Wire } from './support/wire.js';

const thinker: Provider = {
  name: 'Thinks first',
  async *respond(prompt) {
    yield { type: 'reasoning', delta: 'Hm.' };
    yield { type: 'text', delta: 'Well. ' };
    yield* parrot.respond(prompt);
  },
};

const MOUNTS: Record<string, (listener: RequestListener) => RequestListener> = {
  "Node's http": (listener) => listener,
  Express: (listener) => express().use('/agent', listener),
  'Express behind a JSON parser': (listener) =>
    express()
      .use(express.json({ limit: '20mb' }))
      .use('/agent', listener),
};

for (const [name, mount] of Object.entries(MOUNTS)) {
  describe(`Mounted on ${name}`, () => {
    async function start(after: (close: () => void) => void) {
      const { tool, paid } = payTool();
      const handler = createHandler<IncomingMessage>({
        assistant: createAssistant({ tools: [tool], provider: thinker }),
        ledger: new MemoryLedger(),
        identify: (_, native) => native.socket.remoteAddress,
      });
      const server = await serve(mount(toNodeHandler(handler)));
      after(server.close);
      return { url: `${server.url}/agent`, paid };
    }

    it('serves the official AG-UI client', async (t) => {
      const { url, paid } = await start((close) => t.after(close));
      const agent = new HttpAgent({
        url,
        initialMessages: [{ id: 'm1', role: 'user', content: pay(200, 300, 'bad') }],
      });
      let interrupts: Wire[] = [];
      await agent.runAgent(
        {},
        { onRunFinishedEvent: ({ event }) => void (interrupts = (event as Wire).outcome.interrupts) },
      );
      assert.deepEqual(
        interrupts.map(({ metadata }) => metadata.confirmation.config.amount),
        [200, 300],
      );

      const payloads = [{ approved: true, editedArgs: { amount: 80, to: 'Dana' } }, { approved: false }];
      await agent.runAgent({
        resume: interrupts.map(({ id }, index) => ({ interruptId: id, status: 'resolved', payload: payloads[index] })),
      });
      assert.deepEqual(paid, [{ amount: 80, to: 'Dana' }]);
      assert.match(String(agent.messages.at(-1)!.content), /Paid 80\.\|The call was declined/);
    });

    it('refuses an oversized body, also one of no stated length', async (t) => {
      const { url } = await start((close) => t.after(close));
      const large = post(url, say('t', 'x'.repeat(9 * 1024 * 1024)));
      const chunked = { method: 'POST', headers: large.headers, body: large.clone().body, duplex: 'half' };
      for (const response of [await fetch(large), await fetch(url, chunked)]) {
        assert.deepEqual([response.status, ((await response.json()) as Wire).code], [413, 'serverTooLarge']);
      }
    });
  });
}
