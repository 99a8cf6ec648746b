// What holds on both of ADK's servers, beyond the conformance suite: history, files and pipelines.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { beforeEach, describe, it } from 'node:test';
import type { HistoryEvent } from '../../../../src/model/transport.js';
import type { Execution } from '../../../backends/start.js';
import { Client } from './client.js';
import { loseAnswer, Network, unavailable } from './network.js';
import { photo } from './photo.js';

export interface AdkServer {
  endpoint: string;
  /** The apps whose tools ask for yes or no, and with a payload. */
  apps: { plain: string; editable: string };
  takeLedger(): Execution[] | Promise<Execution[]>;
}

/** What each step of a pipeline says, before a decision and after it. */
export type Pipelines = Record<'pipeline' | 'resumable_pipeline', { before: string[]; after: string[] }>;

const TRANSFER = 'Transfer $200 to Bob';

function outline(event: HistoryEvent): string[] {
  if (event.type === 'user') return [`user ${event.text}`];
  if (event.type === 'decision') return [`approved ${event.approved.length}`];
  if (event.type === 'request') return [`request ${event.request.tools.length}`];
  return event.type === 'outcome' ? [event.status] : [];
}

export function describeAdkSessions(server: () => AdkServer, pipelines: Pipelines): void {
  let userId: string;
  const device = (options = {}): Client =>
    new Client({ protocol: 'adk', endpoint: server().endpoint, assistantId: server().apps.plain, userId, ...options });
  const runs = async (): Promise<number> => (await server().takeLedger()).length;
  beforeEach(async () => void ([userId] = [randomUUID(), await runs()]));

  /** Two devices that show the same waiting card. */
  async function twoDevices(message = TRANSFER, options = {}): Promise<[Client, Client]> {
    const [phone, laptop] = [device(options), device(options)];
    await phone.send(message);
    await laptop.open(phone.id);
    return [phone, laptop];
  }

  describe('history', () => {
    it('lists titles, newest first and a page at a time, and marks where a card waits', async () => {
      const [first, second, third] = [device(), device(), device()];
      await first.send(TRANSFER);
      await second.send('Close account ACC123');
      await third.send('', { files: [photo().file] });
      await first.decide([false], 'declined');
      const page = (await device().list({ limit: 2 }))!;
      await first.delete();
      const last = (await device().list({ limit: 2, cursor: page.next }))!;
      const listed = [...page.conversations, ...last.conversations];
      assert.deepEqual(
        listed.map(({ id, title, waiting }) => [id, title, waiting]),
        [
          [first.id, TRANSFER, false],
          [third.id, 'parcel.jpg', false],
          [second.id, 'Close account ACC123', true],
        ],
      );
      assert.equal(last.next, undefined);
      assert.ok(listed.every(({ updatedAt }) => Math.abs(updatedAt! - Date.now()) < 3_600_000));
      assert.deepEqual((await device().open(first.id)).events, []);
    });

    it('opens messages, receipts and the waiting card, and goes on from there', async () => {
      const [phone, laptop] = [device(), device()];
      await phone.send('Transfer $500 to Charlie and close account ACC123');
      await phone.decide([true, false]);
      await phone.send('Transfer $50 to Alice');
      await phone.send(TRANSFER);
      await runs();
      const opened = await laptop.open(phone.id);
      assert.deepEqual(opened.events.flatMap(outline), [
        ...[
          'user Transfer $500 to Charlie and close account ACC123',
          'request 2',
          'approved 1',
          'succeeded',
          'declined',
        ],
        ...['user Transfer $50 to Alice', 'succeeded', `user ${TRANSFER}`, 'request 1'],
      ]);
      assert.deepEqual(
        opened.texts,
        phone.history.filter(({ role }) => role === 'assistant').map(({ text }) => text),
      );
      assert.deepEqual([laptop.request, (await laptop.restore()).events, await runs()], [phone.request, [], 0]);
      assert.deepEqual([(await laptop.decide([true])).statuses, await runs()], [['succeeded'], 1]);
    });

    it("finds neither someone else's conversation nor an unknown one, and deletes neither", async () => {
      const ann = device();
      await ann.send('Hello');
      for (const id of [ann.id, 'unknown', '..', '.', '', `../../${userId}/sessions/${ann.id}`]) {
        const bob = device({ userId: 'bob' });
        const { events, error } = await bob.open(id);
        assert.deepEqual([events, error, bob.state], [[], undefined, undefined]);
        await bob.delete();
      }
      assert.equal((await ann.list({ limit: 5 }))!.conversations.length, 1);
    });

    it("keeps an anonymous visitor's conversations to that visitor", async () => {
      const visitor = (): Client => device({ userId: undefined });
      const [ann, turn] = [visitor(), { visitorId: randomUUID() }];
      await ann.send('Hello', turn);
      assert.deepEqual((await visitor().list({ limit: 5 }, { visitorId: 'bob' }))!.conversations, []);
      assert.deepEqual((await visitor().open(ann.id, { visitorId: 'bob' })).events, []);
      const again = visitor();
      assert.equal((await again.open(ann.id, turn)).texts.length, 1);
      assert.deepEqual((await again.send('Hello', turn)).notices, []);
    });

    it("lists the open conversation under its own id where the server chose the session's", async (test) => {
      const client = device();
      new Network(test).next(new Response('No such route', { status: 405 }));
      await client.send('Hello');
      assert.equal((await client.list({ limit: 5 }))!.conversations[0]!.id, client.id);
      await client.delete();
      assert.deepEqual((await client.list({ limit: 5 }))!.conversations, []);
    });
  });

  describe('a card that was decided on another device', () => {
    for (const [there, here] of [
      [true, true],
      [true, false],
      [false, true],
    ]) {
      it(`shows the outcome of ${there}, and does not send ${here}`, async (test) => {
        const [phone, laptop] = await twoDevices();
        const real = await laptop.decide([there!]);
        const network = new Network(test);
        const late = await phone.decide([here!]);
        assert.deepEqual([late.error, late.statuses, late.texts], [undefined, real.statuses, real.texts]);
        assert.ok('elsewhere' in late.of('outcome')[0]!);
        assert.deepEqual([network.sent, await runs()], [[], Number(there)]);
      });
    }

    it('tells the payload that ran', async () => {
      const [phone, laptop] = await twoDevices(TRANSFER, { assistantId: server().apps.editable });
      const payload = { amount: 150, recipient: 'Dana' };
      await laptop.decide([{ payload }]);
      assert.deepEqual((await phone.restore()).of('outcome')[0]!.elsewhere, { config: payload });
      const [decision] = (await phone.open(laptop.id)).of('decision');
      assert.deepEqual(decision!.approved[0]!.config, payload);
    });

    it('is not sent again where its tool threw', async (test) => {
      const [phone, laptop] = await twoDevices('Transfer $200 to Nobody', { assistantId: server().apps.editable });
      await laptop.decide([true]);
      const network = new Network(test);
      assert.match((await phone.decide([true])).statuses.join(), /^(failed|unknown)$/);
      assert.deepEqual(network.sent, []);
    });

    it('cannot be ruled out while the session cannot be read, so only a decline is sent', async (test) => {
      const [phone] = await twoDevices();
      const network = new Network(test);
      network.nextRead(unavailable());
      assert.deepEqual([(await phone.decide([true])).error?.refused, network.sent], [true, []]);
      network.nextRead(unavailable());
      assert.deepEqual((await phone.decide([false], 'declined')).statuses, ['declined']);
    });
  });

  describe('files', () => {
    it('brings a photo to the model byte for byte, and stores none of it', async () => {
      const { file, print } = photo('parcel.jpg', 3_000_000);
      const client = device();
      assert.deepEqual((await client.send('', { files: [file] })).texts, [`Files: ${print}`]);
      assert.deepEqual((await client.send('Describe it again')).texts, [`Files: ${print}`]);
      assert.ok(JSON.stringify(client.saves).length < 10_000);
      assert.deepEqual((await device().open(client.id)).of('user')[0]!.files, [file]);
    });

    it("shows the model's files, code and sources once, also where the answer was lost", async (test) => {
      const network = new Network(test);
      for (const isLost of [false, true]) {
        const client = device();
        await client.send('Hello');
        if (isLost) network.next(loseAnswer);
        const sent = await client.send('Report');
        const reply = isLost ? await client.restore() : sent;
        assert.match(reply.texts.join(), /^Let me add that up\.\s+```python\nprint\(2 \* 3\)\n```\s+```\n6\n```\s+$/);
        assert.deepEqual(
          reply.of('file').map(({ name, mediaType, data, url }) => [name, mediaType, data?.slice(0, 4) ?? url]),
          [
            ['chart.png', 'image/png', 'iVBO'],
            [undefined, 'application/octet-stream', '+//+'],
            ['fees.pdf', 'application/pdf', 'gs://reports/fees.pdf'],
          ],
        );
        assert.deepEqual(reply.of('source'), [{ type: 'source', url: 'https://example.com/fees', title: 'Fees' }]);
        assert.deepEqual((await client.restore()).events, []);
      }
    });
  });

  describe('a SequentialAgent whose second step asks', () => {
    const steps = (texts: string[]): string[] => texts.flatMap((text) => /^(\w+) step\.$/.exec(text)?.[1] ?? []);
    for (const [assistantId, { before, after }] of Object.entries(pipelines)) {
      for (const approved of [true, false]) {
        it(`${assistantId} runs the call only on a yes, given ${approved}`, async () => {
          const client = device({ assistantId });
          const asked = await client.send(TRANSFER);
          assert.deepEqual([steps(asked.texts), asked.statuses, await runs()], [before, [], 0]);
          assert.deepEqual(asked.notices, before.includes('Last') ? ['adkWentOn'] : []);
          const done = await client.decide([approved]);
          assert.deepEqual([steps(done.texts), done.notices, await runs()], [after, [], Number(approved)]);
          assert.deepEqual(done.statuses, [approved ? 'succeeded' : 'declined']);
        });
      }
    }
  });
}
