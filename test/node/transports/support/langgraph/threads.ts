import assert from 'node:assert/strict';
import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { describe, it } from 'node:test';
import { Client } from '../client.js';
import { loseAnswer, Network, streamOf } from '../network.js';
import { BOB, BOTH, GREETING, transfer, type Bank } from './bank.js';

export function describeThreads({ language, takeLedger, optionsFor, assertRan, asking, assertGoesOn }: Bank): void {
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

    it('cancels the run of a message on Stop', async (test) => {
      const client = await asking('bank', 'Hello');
      const [network, stop] = [new Network(test), new AbortController()];
      const saveState = (state: unknown) => JSON.stringify(state).includes('call-') && stop.abort();
      await client.send('Transfer $1 to Slowpoke for ever', { signal: stop.signal, saveState });
      assert.match(network.last.url, /\/cancel$/);
      assert.deepEqual((await client.send('Hello')).texts, GREETING);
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

  /** Opens a thread on a new device. */
  async function open(options: Client['options'], id: string) {
    const client = new Client(options);
    return { client, events: (await client.open(id)).events };
  }

  describe(`history, in ${language}`, () => {
    it("lists a person's own threads, newest first, by pages", async () => {
      const options = optionsFor('if_answer');
      for (const text of ['Hello', BOB]) await new Client(options).send(text);
      const declining = new Client(options);
      await declining.send('Close account ACC123');
      await declining.decide([false], 'declined');
      await asking('if_answer', 'Hello from someone else');

      const list = async (cursor?: string) => (await new Client(options).list({ limit: 2, cursor }))!;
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
      await takeLedger();

      const { client, events } = await open(first.options, first.id);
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

      assert.deepEqual(client.statusesOf(await client.decide([true])), ['succeeded']);
      assert.deepEqual(first.statusesOf(await first.decide([true])), ['succeeded']);
      await assertRan(transfer(200, 'Bob'));
      const again = await open(first.options, first.id);
      assert.equal(again.events.filter(({ type }) => type === 'decision').length, 2);
    });

    it("neither opens, deletes nor writes to someone else's thread", async () => {
      const owner = await asking('bank', 'Hello');
      const { id } = owner;
      const stranger = optionsFor('bank');
      for (const wanted of [id, randomUUID(), '../assistants']) {
        assert.deepEqual((await open(stranger, wanted)).events, []);
        await Object.assign(new Client(stranger), { id: wanted }).delete();
      }
      await new Client(stranger).send('Hello', { conversationId: id });
      assert.equal((await open(owner.options, id)).events.filter(({ type }) => type === 'user').length, 1);

      await owner.delete();
      assert.deepEqual((await open(owner.options, id)).events, []);
      assert.deepEqual((await owner.send('Hello')).notices, ['langGraphThreadLost']);
    });
  });
}
