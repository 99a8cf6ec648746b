import assert from 'node:assert/strict';
import { it } from 'node:test';
import * as z from 'zod';
import { pay, payTool, type PayOverrides } from './support/fixtures.js';
import { inBothHomes } from './support/homes.js';

const ungated = (handler: PayOverrides['handler']) => payTool({ suggestConfirmation: false, handler }).tool;

inBothHomes('call.ask', (start) => {
  it('goes on once after a yes, and never after a no or a new message', async () => {
    const paid: number[] = [];
    const client = await start([
      ungated(({ amount }, call) => (call.ask({ hint: `Pay ${amount}?` }), paid.push(amount), 'Paid.')),
    ]);
    const declined = await client.decide((await client.send(pay(1))).verdict([false], 'declined'));
    assert.deepEqual(
      declined.ends.map(({ status }) => status),
      ['declined'],
    );
    await client.send(pay(2));
    const asked = await client.send(pay(3));
    assert.deepEqual([asked.calls[0]!.hint, asked.calls[0]!.editable, paid], ['Pay 3?', false, []]);
    assert.equal((await client.decide(asked.verdict([true]))).text, 'Paid.');
    await client.decide(asked.verdict([true]));
    assert.deepEqual(paid, [3]);
  });

  it('gives each of several questions its own answer, and a gated call one end', async () => {
    const { tool } = payTool({
      async handler(_, call) {
        const { memo } = await call.ask({ hint: 'Memo?', payload: { memo: '' } });
        const { days } = call.ask({ schema: z.object({ days: z.int().default(2) }) });
        call.ask({ hint: 'Sure?' });
        call.ask({ hint: 'Sure?' });
        return `${memo} in ${days}`;
      },
    });
    const client = await start([tool]);
    let heard = await client.send(pay(1));
    const verdicts = [];
    for (const answer of [true, { payload: { memo: 'Rent' } }, true, true, true]) {
      assert.deepEqual(heard.ends, []);
      verdicts.push(heard.verdict([answer]));
      heard = await client.decide(verdicts.at(-1)!);
    }
    assert.deepEqual([heard.text, heard.ends.length], ['Rent in 2', 1]);
    for (const verdict of verdicts) {
      const { ends } = await client.decide(verdict);
      assert.deepEqual(
        ends.map(({ status, text }) => [status, text]),
        [['succeeded', 'Rent in 2']],
      );
    }
  });

  for (const [kind, schema] of Object.entries({
    zod: z.object({ tip: z.number().max(5) }),
    JSON: { type: 'object', properties: { tip: { type: 'number', maximum: 5 } }, required: ['tip'] },
  })) {
    it(`checks the answer against a ${kind} schema`, async () => {
      const client = await start([ungated((_, call) => call.ask({ schema }))]);
      const asked = await client.send(pay(1));
      assert.deepEqual(asked.calls[0]!.schema!.required, ['tip']);
      for (const payload of [{}, { tip: 6 }, { tip: '1' }]) {
        await assert.rejects(client.decide(asked.verdict([{ payload }])), { refused: true, message: /tip: / });
      }
      assert.equal((await client.decide(asked.verdict([{ payload: { tip: 4 } }]))).text, '{"tip":4}');
    });
  }

  it('asks again, with the cause, where a refinement refuses the answer', async () => {
    const schema = z.object({ amount: z.number().refine((amount) => amount % 2 === 0, 'Must be even.') });
    const client = await start([ungated((_, call) => call.ask({ hint: 'How much?', schema }))]);
    const asked = await client.send(pay(3));
    const again = await client.decide(asked.verdict([true]));
    assert.deepEqual(
      [asked.calls[0]!.payload, again.calls[0]!.hint],
      [{ amount: 3 }, 'How much? amount: Must be even.'],
    );
    assert.equal((await client.decide(again.verdict([{ payload: { amount: 2 } }]))).text, '{"amount":2}');
  });

  it('does not take a yes to one price for a yes to another', async () => {
    let price = 10;
    const client = await start([ungated((_, call) => (call.ask({ hint: `For ${price}?` }), `Bought for ${price}.`))]);
    const asked = await client.send(pay(1));
    price = 99;
    const again = await client.decide(asked.verdict([true]));
    assert.deepEqual([again.calls[0]!.hint, again.ends], ['For 99?', []]);
    assert.equal((await client.decide(again.verdict([true]))).text, 'Bought for 99.');
  });

  it('calls a call unknown whose handler catches the pause and goes on, and never runs it again', async () => {
    const faults: unknown[] = [];
    const aborted: boolean[] = [];
    const tool = ungated(async ({ amount }, call) => {
      try {
        call.ask({ hint: 'Sure?' });
        return 'Paid.';
      } catch (cause) {
        aborted.push(call.signal.aborted);
        if (amount === 1) throw new Error('Wrapped', { cause });
        // eslint-disable-next-line preserve-caught-error -- This handler loses the cause on purpose.
        if (amount === 2) throw new Error('Paid, and then failed.');
        if (amount === 3) call.ask({ hint: 'Paid. And now?' });
        return { ok: false };
      }
    });
    const client = await start([tool], { onError: (error) => faults.push(error) });
    const asked = await client.send(pay(1, 2, 3, 4));
    assert.deepEqual([asked.calls.map(({ config }) => config!.amount), faults.length], [[1], 3]);
    assert.deepEqual(
      asked.ends.map(({ status }) => status),
      ['unknown', 'unknown', 'unknown'],
    );
    assert.match((await client.decide(asked.verdict([true]))).text, /^Paid\.(\|The outcome is unknown[^|]*){3}$/);
    assert.deepEqual(aborted, [true, true, true, true]);
  });

  it('works beside requestConfirmation', async () => {
    const tool = ungated((_, call) => {
      if (!call.confirmation) call.requestConfirmation({ hint: 'First?' });
      call.ask({ hint: 'Second?' });
      return 'Both.';
    });
    const client = await start([tool]);
    const second = await client.decide((await client.send(pay(1))).verdict([true]));
    assert.equal((await client.decide(second.verdict([true]))).text, 'Both.');
  });

  it('refuses an edit of what is read-only, on the card and in an answer', async () => {
    const input = z.object({ amount: z.number(), to: z.string().readonly() });
    const client = await start([payTool({ input, handler: (_, call) => call.ask({ schema: input }) }).tool]);
    const [toEve, refusal] = [
      { amount: 1, to: 'Eve' },
      { refused: true, message: /to cannot be changed/ },
    ];
    const card = await client.send(pay(1));
    await assert.rejects(client.decide(card.verdict([{ config: toEve }])), refusal);
    const question = await client.decide(card.verdict([true]));
    await assert.rejects(client.decide(question.verdict([{ payload: toEve }])), refusal);
  });

  it('names a schema that is not of an object', async () => {
    const client = await start([ungated((_, call) => call.ask({ schema: z.string() }))]);
    assert.match((await client.send(pay(1))).text, /failed\. call\.ask\(\): schema must describe an object/);
  });
});
