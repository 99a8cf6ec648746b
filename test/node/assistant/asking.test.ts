import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Confirmation } from '../../../src/core.js';
import { stringify } from '../../../src/model/json/json.js';
import { historian, latch, pay, payTool } from './support/fixtures.js';
import { inBothHomes } from './support/homes.js';

/** A tool that asks from inside its handler, from 100 up. */
function asking(payload?: { limit: number }, suggestConfirmation = false) {
  const seen: (Confirmation | undefined)[] = [];
  const { tool } = payTool({
    suggestConfirmation,
    handler({ amount, to }, call) {
      seen.push(call.confirmation);
      if (amount < 100) return `Paid ${amount}.`;
      if (!call.confirmation) call.requestConfirmation({ hint: `Confirm transfer of $${amount} to ${to}.`, payload });
      return call.confirmation!.confirmed ? `Paid ${amount}.` : { error: 'Transfer rejected by user.' };
    },
  });
  return { tool, seen };
}

inBothHomes('Asking from inside a handler', (start) => {
  it('shows the hint, and calls the handler again with the yes', async () => {
    const { tool, seen } = asking();
    const client = await start([tool]);
    assert.equal((await client.send(pay(50))).text, 'Paid 50.');
    const asked = await client.send(pay(200));
    assert.equal(asked.calls[0]!.hint, 'Confirm transfer of $200 to Bob.');
    assert.equal((await client.decide(asked.verdict([true]))).text, 'Paid 200.');
    assert.deepEqual(seen, [undefined, undefined, { confirmed: true }]);
  });

  it('calls it again, once, with the no, and the call stays declined', async () => {
    const { tool, seen } = asking();
    const client = await start([tool]);
    const verdict = (await client.send(pay(200))).verdict([{ approved: false, reason: 'Later' }], 'declined');
    const done = await client.decide(verdict);
    await client.decide(verdict);
    assert.equal(done.ends[0]!.status, 'declined');
    assert.match(done.text, /Transfer rejected by user/);
    assert.deepEqual(seen, [undefined, { confirmed: false, reason: 'Later' }]);
  });

  it('takes an edited payload of the same shape, and locks the arguments', async () => {
    const { tool, seen } = asking({ limit: 0 });
    const client = await start([tool]);
    const asked = await client.send(pay(200));
    assert.deepEqual([asked.calls[0]!.payload, asked.calls[0]!.schema], [{ limit: 0 }, undefined]);
    await assert.rejects(client.decide(asked.verdict([{ payload: { limit: '5' } }])), {
      refused: true,
      message: /limit is not/,
    });
    await client.decide(asked.verdict([{ payload: { limit: 5 } }]));
    assert.deepEqual(seen.at(-1), { confirmed: true, payload: { limit: 5 } });
  });

  it('does not take the yes to its card, however often it comes, for a yes to its own question', async () => {
    const { tool, seen } = asking(undefined, true);
    const client = await start([tool]);
    const first = await client.send(pay(200));
    const otherTab = client.reloaded(client.transport);
    const second = await client.decide(first.verdict([true]));
    assert.notEqual(second.request!.id, first.request!.id);
    const repeated = await otherTab.decide(first.verdict([true]));
    assert.deepEqual([repeated.calls, seen], [second.calls, [undefined]]);
    assert.equal((await otherTab.decide(repeated.verdict([true]))).text, 'Paid 200.');
  });

  it('asks even where the handler catches everything, and aborts what that goes on to do', async () => {
    let isAborted;
    const { tool } = payTool({
      suggestConfirmation: false,
      handler(_, call) {
        try {
          return call.requestConfirmation();
        } catch {
          isAborted = call.signal.aborted;
          return 'swallowed';
        }
      },
    });
    const heard = await (await start([tool])).send(pay(1));
    assert.deepEqual([heard.calls.length, heard.ends, isAborted], [1, [], true]);
  });

  /** A tool whose `catch` gives what `ending` makes of the error, and the answers that its runs had. */
  function catching(ending, overrides = {}) {
    const runs: unknown[] = [];
    const handler = async (_, call) => {
      runs.push(call.confirmation?.confirmed);
      try {
        return (call.confirmation ?? call.requestConfirmation({ hint: 'Sure?' })).confirmed ? 'Paid.' : 'Released.';
      } catch (error) {
        return await ending(error);
      }
    };
    return { runs, tools: [payTool({ suggestConfirmation: false, handler, ...overrides }).tool] };
  }

  it('says on the card that a handler which caught its question may have taken effect, and runs it after a yes', async () => {
    const client = await start(catching(({ message }) => ({ error: message })).tools, { onError() {} });
    const asked = await client.send(pay(1));
    assert.match(asked.calls[0]!.hint!, /^Sure\? .*may already have taken effect\. Confirming runs it again\.$/);
    assert.equal((await client.decide(asked.verdict([true]))).text, 'Paid.');
  });

  it('tells nobody that such a call did not run, however its card closes', async () => {
    for (const cause of ['declined', 'expired'] as const) {
      const client = await start(catching(() => ({ error: 'No.' })).tools, {
        expiresIn: cause === 'expired' ? 1 : undefined,
        onError() {},
      });
      const asked = await client.send(pay(1));
      await sleep(5);
      const { ends, text } = await client.decide(asked.verdict([false], cause));
      assert.deepEqual([ends[0]!.status, ends[0]!.notes?.[0]!.code], [cause, 'runWentOn']);
      if (cause === 'declined') assert.match(text, /^The call ended as declined, .* may have taken effect.*Released/);
    }
  });

  it('calls a catch-all again after a no, and not a handler that came to a result without the answer', async () => {
    for (const [ending, expected] of [
      [() => ({ error: 'Something went wrong.' }), [undefined, false]],
      [({ message }) => `Sorry: ${message}`, [undefined, false]],
      [() => Promise.reject(new Error('Failed.')), [undefined, false]],
      [() => ({ paid: 1 }), [undefined]],
    ]) {
      const { tools, runs } = catching(ending);
      const client = await start(tools, { onError() {} });
      await client.decide((await client.send(pay(1))).verdict([false]));
      assert.deepEqual(runs, expected);
    }
  });

  it('leaves a call unknown whose handler caught its question and went on past its time limit', async () => {
    const slow = latch();
    const { tools } = catching(() => slow.reached, { timeout: 20 });
    const client = await start(tools, { provider: historian, onError() {} });
    assert.equal((await client.send(pay(1))).ends[0]!.status, 'unknown');
    slow.open();
    await sleep(50);
    assert.match((await client.send('And?')).text, /^The outcome is unknown/);
  });

  it('holds back a call that depends on the one that asks', async () => {
    const { tool, seen } = asking();
    const client = await start([tool]);
    const calls = [
      { id: 'a', name: 'pay', args: { amount: 200, to: 'Bob' } },
      { id: 'b', name: 'pay', args: { amount: 1, to: 'Bob' }, dependsOn: ['a'] },
    ];
    const asked = await client.send(stringify(calls));
    assert.deepEqual([asked.calls.map(({ id }) => id), seen.length], [['a', 'b'], 1]);
    assert.equal((await client.decide(asked.verdict([true, true]))).text, 'Paid 200.|Paid 1.');
  });
});
