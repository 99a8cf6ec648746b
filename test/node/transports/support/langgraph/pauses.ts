import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Client } from '../client.js';
import { Network, unavailable } from '../network.js';
import { BOB, BOTH, transfer, type Bank } from './bank.js';

const closing = { tool: 'close_account', args: { account_id: 'ACC123' } };

/** The same person on another device, with the same card. */
const twinOf = ({ options, state, request }: Client) => Object.assign(new Client(options), { state, request });

export function describePauses({ language, optionsFor, assertRan, asking, assertGoesOn }: Bank): void {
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
      const thread = await fetch(`${client.options.endpoint}/threads/${client.id}`);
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

    it('sends nothing while the thread cannot be read', async (test) => {
      const client = await asking('bank', BOB);
      const outage = test.mock.method(globalThis, 'fetch', async () => unavailable());
      assert.deepEqual([(await client.decide([true])).error?.refused, outage.mock.callCount()], [true, 1]);
      outage.mock.restore();
      await assertRan();
      assert.deepEqual(client.statusesOf(await client.decide([true])), ['succeeded']);
    });

    it('blocks an interrupt whose id could not key an answer', async (test) => {
      const realFetch = fetch;
      test.mock.method(globalThis, 'fetch', async (url: string, init: RequestInit) => {
        const response = await realFetch(url, init);
        if (!url.includes('/state')) return response;
        return new Response((await response.text()).replaceAll(/"id":"[\da-f]{32}"/g, '"id":"pause"'));
      });
      const client = new Client(optionsFor('if_answer'));
      assert.deepEqual(
        [(await client.send(BOB)).notices, client.request.calls[0]!.blocked],
        [['langGraphUnnamedPause'], true],
      );
      assert.equal((await client.decide([{ approved: false, answer: false }], 'declined')).error, undefined);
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
}
