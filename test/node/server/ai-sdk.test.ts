import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { PGlite } from '@electric-sql/pglite';
import { convertToModelMessages, streamText, tool } from 'ai';
import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { describe, it, type TestContext } from 'node:test';
import * as z from 'zod';
import { aiSdkProvider } from '../../../src/ai-sdk.js';
import { aiSdkTransport, createAssistant, defineTool } from '../../../src/core.js';
import { runOnce, sqlLedger, type Ledger } from '../../../src/server.js';
import { Client } from '../assistant/support/client.js';
import { payTool } from '../assistant/support/fixtures.js';
import { modelServer, type ModelReply } from './support/model-server.js';
import { serve } from './support/serve.js';
import type { Wire } from './support/wire.js';

const PAY = { name: 'pay', args: '{"amount":200,"to":"Bob"}' };

/** A model that gives `first` to the person, and repeats a tool's result. */
async function modelThat(t: TestContext, first: ModelReply) {
  const server = await modelServer(({ messages }) =>
    messages.at(-1).role === 'tool' ? messages.at(-1).content : first,
  );
  t.after(server.close);
  return {
    requests: server.requests,
    model: createOpenAICompatible({ name: 'test', baseURL: server.url })('scripted'),
  };
}

describe('aiSdkProvider, against an OpenAI-compatible server', () => {
  it('offers the tools, streams a call, and reports the edited result', async (t) => {
    const { model, requests } = await modelThat(t, PAY);
    const { tool: payer, paid } = payTool();
    const client = new Client(
      createAssistant({ tools: [payer], provider: aiSdkProvider({ model, instructions: 'Be brief.' }) }),
    );
    const asked = await client.send('Pay Bob');
    assert.deepEqual(requests[0]!.messages, [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Pay Bob' },
    ]);
    assert.deepEqual(requests[0]!.tools[0].function.parameters.required, ['amount', 'to']);
    assert.equal(asked.events.map((event) => (event.type === 'call' && event.delta) || '').join(''), PAY.args);
    assert.deepEqual(paid, []);

    const done = await client.decide(asked.verdict([{ config: { amount: 80, to: 'Bob' } }]));
    assert.match(done.text, /changed the arguments.*\nPaid 80\./);
    assert.equal(requests[1]!.messages.at(-1).tool_call_id, requests[1]!.messages.at(-2).tool_calls[0].id);
    assert.notEqual((await client.send('Again')).calls[0]!.id, asked.calls[0]!.id);
  });

  it('keeps every digit that the model wrote', async (t) => {
    const { model } = await modelThat(t, { name: 'find', args: '{"id":2512292042121000001}' });
    const find = defineTool({
      name: 'find',
      description: '',
      input: z.object({ id: z.bigint() }),
      handler: ({ id }) => id,
    });
    const client = new Client(createAssistant({ tools: [find], provider: aiSdkProvider({ model }) }));
    assert.equal((await client.send('Find it')).text, '2512292042121000001');
  });

  it('tells the model of arguments that are not JSON, and of a tool that is not there', async (t) => {
    for (const [reply, cause] of [
      [{ ...PAY, args: '{"amount":' }, /not valid JSON/],
      [{ ...PAY, name: 'rob' }, /no tool named/],
    ] as const) {
      const { model } = await modelThat(t, reply);
      const client = new Client(createAssistant({ tools: [payTool().tool], provider: aiSdkProvider({ model }) }));
      assert.match((await client.send('Pay Bob')).text, cause);
    }
  });

  it('fails the turn when the model does', async (t) => {
    const { model } = await modelThat(t, 500);
    const client = new Client(createAssistant({ tools: [], provider: aiSdkProvider({ model, maxRetries: 0 }) }));
    await assert.rejects(client.send('Hello'), /The model is down/);
  });
});

describe('An approval that is replayed to an AI SDK server', () => {
  async function paymentsAfterReplay(t: TestContext, ledger?: Ledger): Promise<number> {
    const { model } = await modelThat(t, PAY);
    let payments = 0;
    const transfer = () => `Payment ${++payments}`;
    const server = await serve(async (request, response) => {
      const { id: conversationId, messages } = (await json(request)) as Wire;
      const pay = tool({
        inputSchema: z.object({ amount: z.number(), to: z.string() }),
        execute: async (args, { toolCallId: id }) =>
          ledger ? runOnce(ledger, { user: 'ann', conversationId, id, name: 'pay', args }, transfer) : transfer(),
      });
      const toolApproval = { pay: 'user-approval' } as const;
      streamText({
        model,
        tools: { pay },
        toolApproval,
        messages: await convertToModelMessages(messages),
      }).pipeUIMessageStreamToResponse(response);
    });
    t.after(server.close);

    const client = new Client(aiSdkTransport({ endpoint: server.url }));
    const verdict = (await client.send('Pay Bob')).verdict([true]);
    const copy = client.reloaded(client.transport);
    await client.decide(verdict);
    assert.equal((await copy.decide(verdict)).ends[0]!.text, `Payment ${payments}`);
    return payments;
  }

  it('pays twice as it is', async (t) => assert.equal(await paymentsAfterReplay(t), 2));

  it('pays once with runOnce', async (t) => {
    const db = new PGlite();
    t.after(() => db.close());
    assert.equal(await paymentsAfterReplay(t, await sqlLedger(db)), 1);
  });
});
