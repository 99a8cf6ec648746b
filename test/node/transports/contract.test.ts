// What every transport must do, checked against real servers and judged by their ledgers.
import assert from 'node:assert/strict';
import { after, before, beforeEach, describe, it } from 'node:test';
import { z } from 'zod';
import { withPageTools } from '../../../src/assistant/page/page-tools.js';
import { defineTool } from '../../../src/assistant/tools/tool.js';
import { MASK } from '../../../src/model/request/secrets.js';
import { BACKENDS, startBackend, type Backend, type BackendName } from '../../backends/start.js';
import { Client } from './support/client.js';
import { loseAnswer, Network, unavailable } from './support/network.js';

const transfer = (amount: number, recipient: string) => ({ tool: 'transfer_funds', args: { amount, recipient } });
const closing = { tool: 'close_account', args: { account_id: 'ACC123' } };
const BOTH = 'Transfer $500 to Charlie and close account ACC123';
const GREETING = ['Hello! I can transfer funds and close accounts.'];

const pageTools = [{ name: 'pick_colour', description: 'Asks.', parameters: { type: 'object', properties: {} } }];

for (const name of Object.keys(BACKENDS) as BackendName[]) {
  describe(`the contract, on ${name}`, () => {
    const { protocol } = BACKENDS[name];
    // Emissary hears nothing of a declined call, and so says nothing.
    const declined = protocol === 'emissary' ? undefined : 'declined';
    const takesEdits = name !== 'adk' && name !== 'ai-sdk-signed';
    let backend: Backend;
    let client: Client;
    before(async () => void (backend = await startBackend(name)));
    after(() => backend.stop());
    beforeEach(async () => {
      await backend.takeLedger();
      client = new Client(backend);
    });

    /** On AG-UI, the model first hears of an interrupt whose answer was lost, and may say something about it. */
    async function assertRecovers(): Promise<void> {
      const reply = await client.send('Hello');
      assert.deepEqual([reply.error, reply.statuses, reply.texts.slice(-1)], [undefined, [], GREETING]);
      await assertGoesOn();
    }

    async function assertGoesOn(): Promise<void> {
      const reply = await client.send('Hello');
      assert.deepEqual([reply.error, reply.notices, reply.texts], [undefined, [], GREETING]);
    }

    it('gives each message once, turn after turn', async () => {
      await assertGoesOn();
      await assertGoesOn();
    });

    it('reports a call that needs no confirmation', async () => {
      const reply = await client.send('Transfer $50 to Alice');
      assert.deepEqual([reply.error, reply.of('request'), reply.statuses], [undefined, [], ['succeeded']]);
      assert.equal(reply.of('outcome')[0]!.callId, reply.of('call').at(-1)!.id);
      assert.deepEqual(await backend.takeLedger(), [transfer(50, 'Alice')]);
    });

    it('runs a call only once it is confirmed', async () => {
      const asking = await client.send('Transfer $200 to Bob');
      assert.deepEqual([asking.error, asking.of('request').length, asking.statuses], [undefined, 1, []]);
      assert.deepEqual(
        client.request.calls.map(({ name, config }) => ({ tool: name, args: config })),
        [transfer(200, 'Bob')],
      );
      assert.deepEqual(await backend.takeLedger(), []);

      const reply = await client.decide([true]);
      assert.deepEqual([asking.notices, reply.notices], [[], []]);
      assert.deepEqual([reply.error, client.statusesOf(reply)], [undefined, ['succeeded']]);
      assert.equal(reply.of('outcome')[0]!.text, '{"result":"Transferred $200 to Bob."}');
      await assertGoesOn();
      assert.deepEqual(await backend.takeLedger(), [transfer(200, 'Bob')]);
    });

    for (const cause of ['declined', 'expired', 'superseded'] as const) {
      it(`runs nothing that is ${cause}`, async () => {
        await client.send('Close account ACC123');
        const reply = await client.decide([{ approved: false, reason: 'Wrong account' }], cause);
        assert.deepEqual([reply.error, client.statusesOf(reply)], [undefined, [declined]]);
        await assertGoesOn();
        assert.deepEqual(await backend.takeLedger(), []);
      });
    }

    it('sends the decisions of a batch in one request', async (test) => {
      const asking = await client.send(BOTH);
      assert.equal(asking.of('request').length, 1);
      const network = new Network(test);
      const reply = await client.decide([false, true]);
      assert.deepEqual([network.sent.length, client.statusesOf(reply)], [1, [declined, 'succeeded']]);
      await assertGoesOn();
      assert.deepEqual(await backend.takeLedger(), [closing]);
    });

    it('rejects every call when the verdict is empty', async () => {
      await client.send(BOTH);
      client.request = { ...client.request, calls: [] };
      const reply = await client.decide([], 'declined');
      assert.deepEqual([reply.error, reply.statuses], [undefined, declined ? [declined, declined] : []]);
      await assertGoesOn();
      assert.deepEqual(await backend.takeLedger(), []);
    });

    it('gives each request an id of its own', async () => {
      const ids = new Set<string>();
      for (const approved of [true, false, true]) {
        await client.send('Transfer $200 to Bob');
        ids.add(client.request.id);
        await client.decide([approved]);
      }
      assert.equal(ids.size, 3);
      assert.equal((await backend.takeLedger()).length, 2);
    });

    it('offers editing only where the edit is what runs', async () => {
      client = new Client({ ...backend, acceptsEdits: true });
      await client.send('Transfer $200 to Bob');
      const editable = takesEdits;
      assert.equal(client.capabilities?.edits, editable);
      assert.equal(client.request.calls[0]!.editable, editable ? undefined : false);
      await client.decide([editable ? { config: { amount: 150, recipient: 'Dana' } } : true]);
      await assertGoesOn();
      assert.deepEqual(await backend.takeLedger(), [editable ? transfer(150, 'Dana') : transfer(200, 'Bob')]);
    });

    it("offers no editing without the backend's word or the host's", async () => {
      await client.send('Transfer $200 to Bob');
      assert.equal(client.capabilities?.edits, ['emissary', 'tanstack', 'langgraph'].includes(name));
    });

    it('never calls a tool that threw a success', async () => {
      await client.send('Transfer $200 to Nobody');
      const reply = await client.decide([true]);
      if (protocol === 'emissary') assert.match(reply.error!.message, /Unknown recipient/);
      // Strands gives an error as unmarked text.
      else assert.deepEqual(reply.labels, [name === 'strands' ? 'answered' : 'failed']);
      assert.ok(!reply.labels.includes('succeeded') && !reply.error?.refused);
      await assertGoesOn();
    });

    for (const [recipient, label] of Object.entries({ Refuser: 'failed', Gateway: 'failed', Teller: 'answered' })) {
      it(`reads what ${recipient} returns as ${label}`, async () => {
        await client.send(`Transfer $200 to ${recipient}`);
        assert.deepEqual((await client.decide([true])).labels, [label]);
      });
    }

    if (takesEdits)
      it('keeps a typed secret out of its state and its events, and gives it to the tool', async () => {
        client = new Client({ ...backend, acceptsEdits: true });
        await client.send('Transfer $200 to Bob');
        const edit = { config: { amount: 150, recipient: 'hunter"2' }, maskedConfig: { amount: 150, recipient: MASK } };
        const reply = await client.decide([edit]);
        assert.deepEqual(await backend.takeLedger(), [transfer(150, 'hunter"2')]);
        assert.match(reply.texts.join(), new RegExp(`Transferred \\$150 to ${MASK}`));
        assert.doesNotMatch(JSON.stringify([reply.events, client.saves]), /hunter/);
        await assertGoesOn();
        assert.doesNotMatch(JSON.stringify(client.saves), /hunter/);
      });

    if (protocol !== 'ai-sdk' || name === 'ai-sdk-7')
      it('goes on after one result of 4.3 MB, and after five of 1.7 MB', async () => {
        for (const size of [43, 17, 17, 17, 17, 17]) {
          const reply = await client.send(`Transfer $${size} to Hoarder`);
          assert.deepEqual([reply.error, reply.labels], [undefined, ['succeeded']]);
          assert.ok(reply.of('outcome')[0]!.text!.length > size * 100_000);
        }
        assert.ok(JSON.stringify(client.state ?? '').length < 100_000);
        await client.send('Close account ACC123');
        assert.deepEqual(client.statusesOf(await client.decide([true])), ['succeeded']);
      });

    it('keeps the result when the run fails after it', async () => {
      await client.send('Transfer $200 to Bob then fail');
      const reply = await client.decide([true]);
      assert.deepEqual([client.statusesOf(reply), reply.error?.refused], [['succeeded'], false]);
      await assertGoesOn();
      assert.deepEqual(await backend.takeLedger(), [transfer(200, 'Bob')]);
    });

    it("reports the model's failure", async () => {
      assert.match((await client.send('Fail')).error!.message, /^The assistant reported an error: \S/);
      await assertGoesOn();
    });

    it('does not replay an approval whose answer was lost', async (test) => {
      await client.send('Transfer $200 to Bob');
      new Network(test).next(loseAnswer);
      const reply = await client.decide([true]);
      // LangGraph's thread tells what the stream did not.
      const known = protocol === 'langgraph' ? [['succeeded'], undefined] : [[], false];
      assert.deepEqual([reply.statuses, reply.error?.refused], known);
      await assertRecovers();
      assert.deepEqual(await backend.takeLedger(), [transfer(200, 'Bob')]);
    });

    for (const approved of [true, false]) {
      it(`sends no ${approved ? 'approval' : 'decline'} that got a 503 with a later message`, async (test) => {
        await client.send(BOTH);
        const network = new Network(test);
        if (approved || declined) network.next(unavailable());
        assert.ok(!(await client.decide([approved, approved])).error?.refused);
        await assertRecovers();
        assert.deepEqual(await backend.takeLedger(), []);
      });
    }

    it('takes another decision after a refusal', async (test) => {
      await client.send(BOTH);
      new Network(test).next(new Response('', { status: 401 }));
      assert.equal((await client.decide([true, false])).error?.refused, true);
      assert.deepEqual(client.statusesOf(await client.decide([false, true])), [declined, 'succeeded']);
      assert.deepEqual(await backend.takeLedger(), [closing]);
    });

    it('sends the decision again when the person asks', async (test) => {
      await client.send('Transfer $200 to Bob');
      new Network(test).next(unavailable());
      await client.decide([true]);
      assert.deepEqual(client.statusesOf(await client.decide([true])), ['succeeded']);
      assert.deepEqual(await backend.takeLedger(), [transfer(200, 'Bob')]);
    });

    it('carries the page context, with every digit', async (test) => {
      const network = new Network(test);
      const context = { invoice: 2512292042121000001n };
      assert.deepEqual((await client.send('Hello', { context })).texts, GREETING);
      const { body } = network.last;
      if (protocol === 'langgraph') assert.deepEqual(body.config.configurable.page_context, context);
      else if (protocol !== 'ag-ui') assert.deepEqual((body.stateDelta ?? body).context, context);
      else assert.deepEqual(body.context, [{ description: 'pageContext', value: '{"invoice":2512292042121000001}' }]);

      await assertGoesOn();
      assert.doesNotMatch(String(network.last.init.body), /invoice/);
      if (protocol === 'adk') assert.deepEqual(network.last.body.stateDelta, { context: null });
    });

    it('starts afresh from state that it cannot read', async () => {
      for (const state of [7, [], { id: 1, messages: [null, 3], gates: 'x', pause: {}, edits: [], declined: {} }]) {
        client = new Client(backend);
        client.state = state;
        await assertGoesOn();
      }
    });

    it('refuses an approval of which it has no record', async () => {
      await client.send('Transfer $200 to Bob');
      client.state = undefined;
      assert.equal((await client.decide([true])).error?.note.code, 'requestClosed');
      assert.equal((await client.decide([false], 'declined')).error, undefined);
      assert.deepEqual(await backend.takeLedger(), []);
    });

    if (protocol === 'emissary') return;

    for (const [first, second] of [
      [900, 500],
      [900, 900],
      [900, 5],
      [5, 900],
    ]) {
      it(`runs no more than is confirmed of $${first} and $${second} under one id`, async () => {
        const asking = await client.send(`Transfer $${first} to Ana and transfer $${second} to Ana with one id`);
        const calls = client.request?.calls ?? [];
        const confirmable = calls.filter(({ blocked }) => !blocked);
        // TanStack makes one call of two that are the same.
        if (name === 'tanstack' && first === second) assert.equal(confirmable.length, 1);
        else assert.deepEqual([confirmable, asking.notices, asking.statuses], [[], ['callsShareId'], []]);
        const shown = new Set(asking.of('call').flatMap(({ config }) => config?.amount ?? []));
        assert.deepEqual(shown, new Set([first, second]));
        if (calls.length > 0) await client.decide(calls.map(({ blocked }) => !blocked));
        await assertGoesOn();
        const large = (await backend.takeLedger()).filter(({ args }) => args.amount !== 5);
        assert.equal(large.length, confirmable.length);
      });
    }

    for (const [ending, code] of Object.entries({ length: 'endedAtLimit', filter: 'endedByFilter' })) {
      it(`tells of an answer that ends on ${ending}, whose call cannot be confirmed`, async () => {
        for (const question of ['Hello', 'Transfer $200 to Bob']) {
          const reply = await client.send(`${question} ending on ${ending}`);
          // Strands fails the run at a token limit, and says nothing of a filter.
          if (name !== 'strands') assert.equal(reply.notices[0], code);
          else if (ending === 'length') assert.match(reply.error!.message, /token limit/);
        }
        assert.ok((client.request?.calls ?? []).every(({ blocked }) => blocked));
        if (client.request) await client.decide([false], 'superseded');
        await assertGoesOn();
        assert.deepEqual(await backend.takeLedger(), []);
      });
    }

    if (protocol === 'adk' || protocol === 'langgraph') return;

    if (name !== 'strands')
      it('tells of a limit on steps', async () => {
        assert.deepEqual((await client.send('Transfer $1 to Bob for ever')).notices, ['endedAtStepLimit']);
      });

    // The Strands adapter ends the run at a page tool, before the model has said how it ended.
    if (name !== 'strands')
      it('runs no page tool whose call may be cut short', async () => {
        const reply = await client.send('Pick a colour ending on length', { pageTools });
        assert.deepEqual([reply.of('page-call'), reply.notices[0]], [[], 'endedAtLimit']);
      });

    for (const isError of [false, true]) {
      it(`leaves a page tool to the page, and delivers its ${isError ? 'error' : 'result'}`, async () => {
        const asking = await client.send('Pick a colour', { pageTools });
        const [call, ...others] = asking.of('page-call');
        assert.deepEqual(
          [call!.name, call!.config, others, asking.of('request'), asking.notices],
          ['pick_colour', {}, [], [], []],
        );
        const pageResults = [{ callId: call!.id, output: isError ? 'No teal' : { colour: 'teal' }, isError }];
        const reply = await client.resume({ pageTools, pageResults });
        assert.deepEqual([reply.error, reply.of('page-call'), reply.statuses], [undefined, [], []]);
        assert.match(reply.texts.join(), /teal/);
        await assertGoesOn();
      });
    }

    it('asks for a page tool once, though the run fails after its result', async () => {
      const [call] = (await client.send('Pick a colour then fail', { pageTools })).of('page-call');
      const pageResults = [{ callId: call!.id, output: { colour: 'teal' }, isError: false }];
      const reply = await client.resume({ pageTools, pageResults });
      assert.deepEqual([reply.error?.note.code, reply.of('page-call')], ['backendError', []]);
      const next = await client.send('Hello', { pageTools });
      assert.deepEqual([next.texts, next.of('page-call')], [GREETING, []]);
    });

    it("runs one of the page's own tools after its card, once", async () => {
      let runs = 0;
      const handler = (): string => `teal ${++runs}`;
      const tool = defineTool({
        name: 'pick_colour',
        description: 'Asks.',
        input: z.object({}),
        suggestConfirmation: true,
        handler,
      });
      const { makeTransport } = client;
      client = new Client(backend, (options) => withPageTools(makeTransport(options), [tool]));
      await client.send('Pick a colour');
      assert.equal(runs, 0);
      const reply = await client.decide([true]);
      assert.deepEqual([reply.error, client.statusesOf(reply)], [undefined, ['succeeded']]);
      assert.match(reply.texts.join(), /teal 1/);
      await assertGoesOn();
      assert.equal(runs, 1);
    });

    // The Strands adapter drops the interrupt of a step that also calls a page tool.
    if (name === 'strands') return;

    it('takes a page tool and a confirmation in one step', async () => {
      const asking = await client.send('Pick a colour and close account ACC123', { pageTools });
      const pageResults = asking.of('page-call').map(({ id }) => ({ callId: id, output: 'teal', isError: false }));
      assert.deepEqual([pageResults.length, client.request.calls.length], [1, 1]);
      const reply = await client.decide([true], undefined, { pageTools, pageResults });
      assert.deepEqual([reply.error, client.statusesOf(reply), reply.of('page-call')], [undefined, ['succeeded'], []]);
      assert.deepEqual(await backend.takeLedger(), [closing]);
    });
  });
}
