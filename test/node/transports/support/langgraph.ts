// The tests that LangGraph's servers in JavaScript and in Python must both pass. Their graphs have the same names.
import assert from 'node:assert/strict';
import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { after, before, beforeEach, describe, it } from 'node:test';
import type { HistoryEvent, Turn } from '../../../../src/model/transport.js';
import { langGraphTransport } from '../../../../src/transports/langgraph/index.js';
import type { Execution } from '../../../backends/start.js';
import { Client } from './client.js';
import { loseAnswer, Network, streamOf } from './network.js';

interface Server {
  endpoint: string;
  takeLedger(): Execution[] | Promise<Execution[]>;
  stop(): Promise<void>;
}

const transfer = (amount: number, recipient: string) => ({ tool: 'transfer_funds', args: { amount, recipient } });
const closing = { tool: 'close_account', args: { account_id: 'ACC123' } };
const BOB = 'Transfer $200 to Bob';
const BOTH = 'Transfer $500 to Charlie and close account ACC123';
const GREETING = ['Hello! I can transfer funds and close accounts.'];

export function describeLangGraph(language: 'JavaScript' | 'Python', start: () => Promise<Server>): void {
  let server: Server;
  before(async () => void (server = await start()));
  after(() => server.stop());
  beforeEach(async () => void (await server.takeLedger()));

  const optionsFor = (assistantId: string, userId: string = randomUUID()) =>
    ({ protocol: 'langgraph', endpoint: server.endpoint, assistantId, userId }) as const;
  const assertRan = async (...runs: Execution[]) => assert.deepEqual(await server.takeLedger(), runs);

  async function asking(graph: string, text: string): Promise<Client> {
    const client = new Client(optionsFor(graph));
    assert.equal((await client.send(text)).error, undefined);
    return client;
  }

  /** The same person on another device, with the same card. */
  const twinOf = ({ options, state, request }: Client) => Object.assign(new Client(options), { state, request });

  async function assertGoesOn(client: Client): Promise<void> {
    const reply = await client.send('Hello');
    assert.deepEqual([reply.error, reply.notices, reply.of('request'), reply.texts], [undefined, [], [], GREETING]);
    await assertRan();
  }

  for (const graph of ['bank', 'bank_per_call', 'nested']) {
    describe(`the middleware of ${graph}, in ${language}`, () => {
      it('runs the one of two identical calls that was confirmed', async () => {
        const client = await asking(graph, `${BOB} and ${BOB}`);
        assert.deepEqual(client.statusesOf(await client.decide([false, true])), ['declined', 'succeeded']);
        await assertRan(transfer(200, 'Bob'));
        await assertGoesOn(client);
      });

      it('runs an edit where that is allowed, and gives the model a reason', async () => {
        const client = await asking(graph, BOTH);
        const shown = client.request.calls.map(({ editable, hint }) => [editable, hint]);
        assert.deepEqual(shown, [
          [undefined, undefined],
          [false, 'This cannot be undone.'],
        ]);
        const reply = await client.decide([
          { config: { amount: 150, recipient: 'Dana' } },
          { approved: false, reason: 'Keep it' },
        ]);
        assert.deepEqual([client.statusesOf(reply), reply.notices], [['succeeded', 'declined'], []]);
        assert.match(
          reply.of('outcome').find(({ status }) => status === 'succeeded')!.text!,
          /^\{"result":"Transferred \$150 to Dana/,
        );
        assert.match(reply.texts.join(), /Keep it/);
        await assertRan(transfer(150, 'Dana'));
      });

      it('finds the card of an answer that never arrived, once, and runs nothing', async () => {
        const client = await asking(graph, BOB);
        client.state = client.saves[0];
        assert.equal((await client.restore()).of('request').length, 1);
        assert.deepEqual((await client.restore()).events, []);
        await assertRan();
        assert.deepEqual(client.statusesOf(await client.decide([true])), ['succeeded']);
      });

      it('shows what was decided elsewhere, and does not approve the next call', async () => {
        const client = await asking(graph, BOTH);
        const [reloaded, late] = [twinOf(client), twinOf(client)];
        await client.decide([{ config: { amount: 150, recipient: 'Dana' } }, false]);
        const restored = await reloaded.restore();
        assert.deepEqual(reloaded.statusesOf(restored), ['succeeded', 'declined']);
        const ran = restored.of('outcome').find(({ status }) => status === 'succeeded')!;
        assert.deepEqual(ran.elsewhere, { config: { amount: 150, recipient: 'Dana' } });
        await client.send('Transfer $300 to Eve');
        const reply = await late.decide([true, true]);
        assert.deepEqual(reply.statuses.sort(), ['declined', 'succeeded']);
        await assertRan(transfer(150, 'Dana'));
      });
    });
  }

  describe(`pauses, in ${language}`, () => {
    it('offers the schema of an edit', async () => {
      for (const graph of language === 'Python' ? ['bank_per_call'] : ['bank_per_call', 'bank_strict']) {
        assert.deepEqual((await asking(graph, BOB)).request.calls[0]!.schema!.required, ['amount', 'recipient']);
      }
    });

    it('keeps to the decisions that are allowed', async () => {
      const client = await asking('bank_strict', BOB);
      assert.deepEqual(client.statusesOf(await client.decide([false], 'declined')), ['declined']);
      await client.send(BOTH);
      assert.equal((await client.decide([true, false])).error?.note.code, 'langGraphAnswerRefused');
      assert.deepEqual(client.statusesOf(await client.decide([false, false], 'declined')), ['declined', 'declined']);
      await assertGoesOn(client);
      await client.send(BOB);
      await client.decide([true]);
      await assertRan(transfer(200, 'Bob'));
    });

    for (const graph of ['if_answer', 'if_approved', 'unless_no']) {
      it(`runs ${graph} on Confirm alone`, async () => {
        const client = await asking(graph, BOB);
        const { name, hint, config } = client.request.calls[0]!;
        assert.deepEqual([name, hint, config], ['action', 'Run transfer_funds?', transfer(200, 'Bob').args]);
        for (const cause of ['declined', 'expired', 'superseded'] as const) {
          const late = twinOf(client);
          assert.equal((await client.decide([false], cause)).error, undefined);
          assert.deepEqual(late.statusesOf(await late.decide([true])), ['declined']);
          assert.deepEqual((await client.restore()).of('request'), []);
          await assertGoesOn(client);
          await client.send(BOB);
        }
        assert.deepEqual((await client.decide([true])).statuses.sort(), ['confirmed', 'succeeded']);
        await assertRan(transfer(200, 'Bob'));
      });
    }

    it('answers one of two parallel interrupts, and lets the model know that it ran', async () => {
      const client = await asking('if_answer', BOTH);
      const reply = await client.decide([false, true]);
      assert.deepEqual([reply.error, reply.notices, reply.of('request')], [undefined, [], []]);
      assert.deepEqual(client.statusesOf(reply), ['declined', 'confirmed']);
      await assertRan(closing);
      await assertGoesOn(client);
      const thread = await fetch(`${server.endpoint}/threads/${threadOf(client)}`);
      assert.equal((await thread.text()).match(/ACC123 closed/g)?.length, 1);
    });

    it('takes the second question of a step for another one', async () => {
      const client = await asking('asks_twice', BOB);
      const late = twinOf(client);
      await client.decide([true]);
      assert.equal(client.request.calls[0]!.hint, 'Are you quite sure?');
      await late.decide([true]);
      await assertRan();
      await client.decide([true]);
      await assertRan(transfer(200, 'Bob'));
    });

    it("shows any value whole, and sends the catalog's answer", async () => {
      for (const [value, answer] of [
        [[1, { a: 2 }], false],
        [7, 'no'],
        [false, { ok: 0 }],
      ] as const) {
        const client = await asking('echo', JSON.stringify(value));
        assert.deepEqual(client.request.calls[0]!.config, { value });
        const { texts } = await client.decide([{ approved: false, answer }], 'declined');
        assert.deepEqual(
          texts.map((text) => JSON.parse(text.replace('Answer:', ''))),
          [answer],
        );
      }
    });

    it('names a breakpoint, which it cannot answer', async () => {
      const reply = await new Client(optionsFor('breakpoint')).send('Pay');
      assert.match(reply.of('error')[0]!.message, /breakpoint before pay/);
      await assertRan();
    });

    it('never answers the pause of a tool that threw again', async (test) => {
      const client = await asking('bank_per_call', 'Transfer $200 to Nobody');
      const late = twinOf(client);
      assert.deepEqual(client.statusesOf(await client.decide([true])), ['failed']);
      const network = new Network(test);
      assert.deepEqual([late.statusesOf(await late.decide([true])), network.sent], [['failed'], []]);
      await assertGoesOn(client);
    });

    it('runs a call once when two devices confirm it at the same moment', async () => {
      const client = await asking('bank', 'Transfer $200 to Slowpoke');
      const replies = await Promise.all([client, twinOf(client)].map((each) => each.decide([true])));
      assert.deepEqual(
        replies.map((reply) => [reply.error, client.statusesOf(reply)]),
        Array(2).fill([undefined, ['succeeded']]),
      );
      await assertRan(transfer(200, 'Slowpoke'));
    });
  });

  describe(`messages, in ${language}`, () => {
    it('streams reasoning and text', async () => {
      const reply = await new Client(optionsFor('bank')).send('Think');
      assert.deepEqual([reply.of('reasoning').map(({ delta }) => delta), reply.texts], [['Let me think.'], GREETING]);
    });

    it('makes up for a stream that ends early, however it ends', async (test) => {
      const client = await asking('bank', BOB);
      const network = new Network(test);
      network.next(loseAnswer);
      assert.deepEqual(client.statusesOf(await client.decide([true])), ['succeeded']);
      network.next(async (_, forward) => {
        const whole = await (await forward()).text();
        return streamOf([whole.slice(0, whole.indexOf('close accounts'))]);
      });
      await assertRan(transfer(200, 'Bob'));
      await assertGoesOn(client);
    });

    it('does not run a message again on Retry, if it did arrive', async () => {
      const client = new Client(optionsFor('bank'));
      const turn = { messageId: randomUUID() };
      const { texts } = await client.send('Transfer $50 to Alice', turn);
      client.state = undefined;
      const retried = await client.send('Transfer $50 to Alice', turn);
      assert.deepEqual([retried.texts, retried.statuses], [texts, ['succeeded']]);
      await assertRan(transfer(50, 'Alice'));
    });

    it('gives the model a photo and a PDF byte for byte, and saves neither', async () => {
      const files = ['image/jpeg', 'application/pdf'].map((mediaType) => ({
        name: 'parcel',
        mediaType,
        data: randomBytes(300_000).toString('base64'),
      }));
      const hashOf = (data: string) => createHash('sha256').update(data, 'base64').digest('hex');
      const client = new Client(optionsFor('bank'));
      const reply = await client.send('', { files });
      assert.deepEqual(reply.texts, [
        files.map(({ mediaType, data }) => `I got ${mediaType} ${hashOf(data)}.`).join(' '),
      ]);
      assert.ok(JSON.stringify(client.saves).length < 5000);
    });
  });

  const threadOf = ({ state }: Client): string => (state as { id: string }).id;

  const turnIn = (conversationId: string, saveState: Turn['saveState'] = () => {}): Turn => ({
    conversationId,
    history: [],
    state: undefined,
    saveState,
    signal: new AbortController().signal,
    keepAlive() {},
  });

  /** Opens a thread on a new device. */
  async function open(options: Client['options'], id: string) {
    const client = new Client(options);
    const events: HistoryEvent[] = [];
    for await (const event of langGraphTransport(options).open!(turnIn(id, (state) => (client.state = state))))
      events.push(event);
    return { client, events };
  }

  describe(`history, in ${language}`, () => {
    it("lists a person's own threads, newest first, by pages", async () => {
      const options = optionsFor('if_answer');
      for (const text of ['Hello', BOB]) await new Client(options).send(text);
      const declining = new Client(options);
      await declining.send('Close account ACC123');
      await declining.decide([false], 'declined');
      await asking('if_answer', 'Hello from someone else');

      const list = async (cursor?: string) =>
        (await langGraphTransport(options).list!({ limit: 2, cursor }, turnIn('')))!;
      const first = await list();
      const second = await list(first.next);
      const rows = [...first.conversations, ...second.conversations].map(({ title, waiting }) => [title, waiting]);
      assert.deepEqual(
        [rows, second.next],
        [
          [
            ['Close account ACC123', false],
            [BOB, true],
            ['Hello', false],
          ],
          undefined,
        ],
      );
    });

    it('opens receipts and the waiting card, which runs once', async () => {
      const first = await asking('bank_per_call', `${BOTH} and transfer $5 to Al`);
      await first.decide([{ config: { amount: 150, recipient: 'Dana' } }, false]);
      const [edited] = first.request.calls;
      await first.send(BOB);
      await server.takeLedger();

      const { client, events } = await open(first.options, threadOf(first));
      const told = events.flatMap((event) =>
        event.type === 'outcome' ? event.status : event.type.startsWith('text') ? [] : event.type,
      );
      assert.equal(told.join(' '), 'user call request decision succeeded declined succeeded user call request');
      const approved = [{ id: edited!.id, config: { amount: 150, recipient: 'Dana' } }];
      assert.deepEqual(
        events.find(({ type }) => type === 'decision'),
        { type: 'decision', approved },
      );
      await assertRan();

      client.request = first.request;
      assert.deepEqual(client.statusesOf(await client.decide([true])), ['succeeded']);
      assert.deepEqual(first.statusesOf(await first.decide([true])), ['succeeded']);
      await assertRan(transfer(200, 'Bob'));
      const again = await open(first.options, threadOf(first));
      assert.equal(again.events.filter(({ type }) => type === 'decision').length, 2);
    });

    it("neither opens, deletes nor writes to someone else's thread", async () => {
      const owner = await asking('bank', 'Hello');
      const id = threadOf(owner);
      const stranger = optionsFor('bank');
      for (const wanted of [id, randomUUID(), '../assistants']) {
        assert.deepEqual((await open(stranger, wanted)).events, []);
        await langGraphTransport(stranger).delete!(turnIn(wanted));
      }
      await new Client(stranger).send('Hello', { conversationId: id });
      assert.equal((await open(owner.options, id)).events.filter(({ type }) => type === 'user').length, 1);

      await langGraphTransport(owner.options).delete!(turnIn(id));
      assert.deepEqual((await open(owner.options, id)).events, []);
      assert.deepEqual((await owner.send('Hello')).notices, ['langGraphThreadLost']);
    });
  });
}
