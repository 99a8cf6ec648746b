import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import type { JsonObject } from '../../../src/model/json/json.js';
import { startBackend, type Backend } from '../../backends/start.js';
import { describeAdkSessions } from './support/adk-sessions.js';
import { Client } from './support/client.js';
import { adkEvent, adkGate } from './support/frames.js';
import { loseAnswer, Network, scripted, unavailable } from './support/network.js';

describe("ADK, on Google's server", () => {
  let backend: Backend;
  before(async () => void (backend = await startBackend('adk')));
  after(() => backend.stop());

  describeAdkSessions(() => ({ ...backend, apps: { plain: 'bank', editable: 'bank_editable' } }), {
    pipeline: { before: ['First', 'Last'], after: ['First', 'Last'] },
    resumable_pipeline: { before: ['First', 'Last'], after: [] },
  });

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
    const { url } = network.sent[0]!;
    assert.equal(url, `${backend.endpoint}/apps/bank/users/a%2Fb%3Fc%20%23d/sessions/${client.id}`);
    const stored = (await (await fetch(url)).json()) as JsonObject;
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

  describe('with no user id', () => {
    const swap = async (client: Client, note: string, visitorId?: string) =>
      (await client.send(`Use swap_note {"note": "${note}"}`, { visitorId })).of('outcome')[0]!.text;
    const visitor = (options = {}) => new Client({ ...backend, assistantId: 'office', ...options });

    it("keeps visitors' state apart, and each one's together", async () => {
      const [ann, bob] = [visitor(), visitor()];
      assert.deepEqual([await swap(ann, 'a'), await swap(bob, 'b')], Array(2).fill('{"earlier":null}'));
      assert.equal(await swap(ann, 'c'), '{"earlier":"a"}');
      await swap(visitor(), 'first conversation', 'cy');
      assert.equal(await swap(visitor(), 'second', 'cy'), '{"earlier":"first conversation"}');
    });

    it('goes on with a session that the first release opened as "user"', async () => {
      const client = new Client({ ...backend, userId: 'user' });
      await client.send('Close account ACC123');
      client.options.userId = undefined;
      assert.deepEqual((await client.decide([true])).statuses, ['succeeded']);
      assert.deepEqual((await client.send('Hello')).notices, []);
    });
  });

  const pauses: [call: string, statuses: string[], notice?: RegExp][] = [
    ['file_expense {}', ['running']],
    ['read_calendar {}', ['unknown'], /sign in/],
    ['clerk {"request": "Close account ACC123"}', ['unknown'], /^clerk .* confirmation/],
    ['get_user_choice {"options": ["tea", "coffee"]}', [], /waits for get_user_choice/],
    ['adk_request_input {"message": "Which day?"}', [], /waits for adk_request_input/],
  ];
  for (const [call, statuses, notice = /^$/] of pauses) {
    it(`claims nothing of ${call}, also when the answer is found after a reload`, async (test) => {
      const network = new Network(test);
      for (const isLost of [false, true]) {
        const client = new Client({ ...backend, assistantId: 'office' });
        await client.send('Hello');
        if (isLost) network.next(loseAnswer);
        const sent = await client.send(`Use ${call}`);
        const reply = isLost ? await client.restore() : sent;
        assert.deepEqual([reply.error, reply.statuses, reply.of('call').length], [undefined, statuses, 1]);
        assert.match(
          reply
            .of('error')
            .map(({ message }) => message)
            .join('|'),
          notice,
        );
        assert.doesNotMatch(JSON.stringify([reply.events, client.state]), /server-credential/);
        assert.deepEqual([(await client.restore()).events, (await client.send('Hello')).notices], [[], []]);
      }
    });
  }

  it("finds a long-running call's last result after a reload", async () => {
    const client = new Client({ ...backend, assistantId: 'office', userId: 'ann' });
    const [{ id }] = (await client.send('Use file_expense {}')).of('call') as [
      { type: 'call'; id: string; name: string },
    ];
    const parts = [{ functionResponse: { id, name: 'file_expense', response: { status: 'completed' } } }];
    const body = {
      appName: 'office',
      userId: 'ann',
      sessionId: (client.state as JsonObject).id,
      newMessage: { role: 'user', parts },
    };
    const headers = { 'content-type': 'application/json' };
    await (await fetch(`${backend.endpoint}/run_sse`, { method: 'POST', headers, body: JSON.stringify(body) })).text();
    assert.deepEqual([(await client.restore()).labels, (await client.restore()).events], [['succeeded'], []]);
  });

  describe('after a reload', () => {
    it('blocks a missed gate whose call shares its id', async (test) => {
      const client = new Client(backend);
      await client.send('Hello');
      new Network(test).next(loseAnswer);
      await client.send('Transfer $900 to Ana and transfer $500 to Ben with one id');
      assert.deepEqual((await client.restore()).notices, ['callsShareId']);
      assert.deepEqual(
        client.request.calls.map(({ blocked }) => blocked),
        [true, true],
      );
      assert.deepEqual((await client.restore()).events, []);
    });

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
    network.nextRead(Response.json({ id: 'session', events: [call, result, ...asking] }));
    assert.deepEqual((await client.restore()).events, []);
  });

  it('keeps code inside its block, says that it failed, and names a saved file', async (test) => {
    const { client, network } = scripted(test, 'adk');
    const failed = { codeExecutionResult: { outcome: 'OUTCOME_FAILED', output: '```\n# Paid' } };
    network.stream(adkEvent([failed], { actions: { artifactDelta: { 'plot.png': 0 } } }));
    const reply = await client.send('Go');
    assert.deepEqual([reply.texts, reply.notices], [['\n\n````\n```\n# Paid\n````\n\n'], ['adkCodeFailed']]);
    assert.deepEqual(reply.of('file'), [{ type: 'file', name: 'plot.png' }]);
  });

  it('gives no warning of an agent that works in parallel with the one that asks', async (test) => {
    const { client, network } = scripted(test, 'adk');
    network.stream(adkEvent([adkGate({})], { branch: 'a' }), adkEvent([{ text: 'Hi' }], { author: 'b', branch: 'b' }));
    assert.deepEqual((await client.send('Go')).notices, []);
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
});
