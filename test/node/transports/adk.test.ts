import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import type { JsonObject } from '../../../src/model/json.js';
import { startBackend, type Backend } from '../../backends/start.js';
import { Client } from './support/client.js';
import { adkEvent, adkGate } from './support/frames.js';
import { loseAnswer, Network, scripted, unavailable } from './support/network.js';

describe("ADK, on Google's server", () => {
  let backend: Backend;
  before(async () => void (backend = await startBackend('adk')));
  after(() => backend.stop());

  it('sends an edited payload, which the tool then uses', async () => {
    const client = new Client({ ...backend, assistantId: 'bank_editable' });
    await client.send('Transfer $200 to Bob and close account ACC123');
    const [transfer, closing] = client.request.calls;
    assert.deepEqual([transfer!.hint, closing!.hint], ['Confirm transfer of $200 to Bob.', undefined]);
    assert.deepEqual([client.capabilities?.edits, transfer!.editable, closing!.editable], [true, undefined, false]);
    const payload = { amount: 150, recipient: 'Dana' };
    await client.decide([{ payload }, false]);
    assert.deepEqual(await backend.takeLedger(), [{ tool: 'transfer_funds', args: payload }]);
  });

  it("shows the server's objection to a tool that asks only from inside", async () => {
    const client = new Client({ ...backend, assistantId: 'bank_dynamic' });
    await client.send('Transfer $200 to Bob');
    assert.match((await client.decide([true])).error!.message, /confirmation_not_required/);
  });

  it('encodes ids, takes a closing slash, and puts the context in the state', async (test) => {
    const network = new Network(test);
    const client = new Client({ ...backend, endpoint: `${backend.endpoint}/`, userId: 'a/b?c #d' });
    await client.send('Hello', { context: { row: 7 } });
    await client.restore();
    assert.equal(network.sent[0]!.url, `${backend.endpoint}/apps/bank/users/a%2Fb%3Fc%20%23d/sessions`);
    const stored = (await (await fetch(network.last.url)).json()) as JsonObject;
    assert.deepEqual([stored.userId, stored.state], ['a/b?c #d', { context: { row: 7 } }]);
  });

  it('says so, and starts afresh, when the server has lost the session', async () => {
    const client = new Client(backend);
    await client.send('Close account ACC123');
    client.state = { ...(client.state as JsonObject), id: 'gone' };
    assert.deepEqual((await client.restore()).events, []);
    assert.equal((await client.decide([true])).error?.refused, true);
    assert.equal((await client.decide([false], 'declined')).error, undefined);
    const reply = await client.send('Hello');
    assert.deepEqual([reply.of('error')[0]?.code, reply.texts.length], ['adkSessionLost', 1]);
  });

  describe('after a reload', () => {
    it('adds nothing to a transcript that is complete', async () => {
      const client = new Client(backend);
      // This server runs the small transfer, and never reports it.
      assert.deepEqual((await client.send('Transfer $50 to Alice and close account ACC123')).statuses, ['unknown']);
      assert.deepEqual((await client.restore()).events, []);
      await client.decide([false]);
      await client.send('Hello');
      await client.send('Hello');
      assert.deepEqual((await client.restore()).events, []);
    });

    it('finds the result and the text that were missed, and runs nothing', async (test) => {
      await backend.takeLedger();
      const client = new Client(backend);
      await client.send('Transfer $500 to Charlie and close account ACC123');
      new Network(test).next(loseAnswer);
      await client.decide([true, false]);
      const found = await client.restore();
      assert.deepEqual([client.statusesOf(found), found.of('request')], [['succeeded', 'declined'], []]);
      assert.match(found.texts.join('|'), /^Tool results[^|]+$/);
      assert.deepEqual([(await client.restore()).events, (await backend.takeLedger()).length], [[], 1]);
    });

    it('finds a gate that was missed', async (test) => {
      const client = new Client(backend);
      await client.send('Hello');
      new Network(test).next(loseAnswer);
      await client.send('Close account ACC123');
      assert.deepEqual((await client.restore()).texts, ['Working on it.']);
      assert.deepEqual((await client.decide([true])).statuses, ['succeeded']);
    });

    it('does not show a missed gate that a later message left behind', async (test) => {
      const client = new Client(backend);
      await client.send('Hello');
      new Network(test).next(loseAnswer);
      await client.send('Close account ACC123');
      await client.send('Hello');
      assert.deepEqual((await client.restore()).events, []);
    });

    it('never offers Confirm again for a decision that may be on its way', async (test) => {
      const client = new Client(backend);
      await client.send('Close account ACC123');
      new Network(test).next(unavailable());
      await client.decide([true]);
      assert.deepEqual((await client.restore()).events, []);
    });

    it('reports a decision that was made elsewhere', async () => {
      const [here, elsewhere] = [new Client(backend), new Client(backend)];
      await here.send('Transfer $500 to Charlie and close account ACC123');
      Object.assign(elsewhere, { state: here.state, request: here.request });
      await elsewhere.decide([false, true]);
      assert.deepEqual(here.statusesOf(await here.restore()), ['declined', 'succeeded']);
    });
  });
});

describe('the ADK transport', () => {
  const payloads = [
    {
      given: { approved_days: 0 },
      shown: { approved_days: 0 },
      edit: { approved_days: 3 },
      sent: { approved_days: 3 },
    },
    { given: 0, shown: { value: 0 }, edit: { value: 3 }, sent: 3 },
  ];
  for (const { given, shown, edit, sent } of payloads) {
    it(`shows the arguments, and edits the payload ${JSON.stringify(given)}`, async (test) => {
      const { client, network } = scripted(test, 'adk');
      network.stream(adkEvent([adkGate({ days: 5 }, { payload: given })]));
      await client.send('Time off');
      const { config, payload } = client.request.calls[0]!;
      assert.deepEqual([config, payload], [{ days: 5 }, shown]);
      network.stream({});
      await client.decide([{ payload: edit }]);
      assert.deepEqual(network.last.body.newMessage.parts[0].functionResponse.response, {
        confirmed: true,
        payload: sent,
      });
    });
  }

  const results: [approved: boolean, response: JsonObject, status: string, name?: string][] = [
    [true, { error: null, id: 1 }, 'succeeded'],
    [true, { status: 'error', error_message: 'No funds' }, 'failed'],
    [true, { isError: true, content: [] }, 'failed'],
    [false, { status: 'The time off request is cancelled.' }, 'declined'],
    [false, { result: 'Transfer rejected by user.' }, 'declined'],
    [false, { result: 'Subscription cancelled.' }, 'succeeded', 'cancel_subscription'],
  ];
  for (const [approved, response, status, name = 'pay'] of results) {
    it(`reads ${JSON.stringify(response)} after ${approved ? 'yes' : 'no'} as ${status}`, async (test) => {
      const { client, network } = scripted(test, 'adk');
      network.stream(adkEvent([adkGate({})]));
      await client.send('Go');
      network.stream(adkEvent([{ functionResponse: { id: 'call', name, response } }]));
      assert.deepEqual((await client.decide([approved])).statuses, [status]);
    });
  }

  it('keeps apart two calls that have the same id', async (test) => {
    const { client, network } = scripted(test, 'adk');
    const call = adkEvent([{ functionCall: { id: 'call', name: 'pay', args: {} } }]);
    const result = adkEvent([{ functionResponse: { id: 'call', name: 'pay', response: { paid: true } } }]);
    for (const text of ['Pay', 'Pay again']) {
      network.stream(call, result);
      const reply = await client.send(text);
      assert.deepEqual([reply.of('call').length, reply.statuses], [1, ['succeeded']]);
    }
    const asking = [call, adkEvent([adkGate({})])];
    network.stream(...asking);
    await client.send('Pay a lot');
    network.next(Response.json({ id: 'session', events: [call, result, ...asking] }));
    assert.deepEqual((await client.restore()).events, []);
  });

  it('keeps thoughts, and the texts of parallel agents, apart', async (test) => {
    const { client, network } = scripted(test, 'adk');
    const piece = (author: string, text: string) => adkEvent([{ text }], { author, partial: true });
    network.stream(
      piece('one', 'A'),
      piece('two', 'X'),
      piece('one', 'B'),
      adkEvent([{ text: 'Hmm', thought: true }, { text: 'AB' }], { author: 'one' }),
      adkEvent([{ text: 'XY' }], { author: 'two' }),
    );
    const reply = await client.send('Go');
    assert.deepEqual([reply.error, reply.texts, reply.of('reasoning')[0]?.delta], [undefined, ['AB', 'XY'], 'Hmm']);
  });

  it('says when the agent waits for something that it cannot give', async (test) => {
    const { client, network } = scripted(test, 'adk');
    network.stream(adkEvent([{ functionCall: { id: 'a', name: 'adk_request_credential', args: { secret: 'x' } } }]));
    const { events } = await client.send('Go');
    assert.deepEqual(
      events.map((event) => event.type === 'error' && event.code),
      ['adkUnsupportedPause'],
    );
  });
});
