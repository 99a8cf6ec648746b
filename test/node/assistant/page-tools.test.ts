import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { withPageTools } from '../../../src/assistant/page/page-tools.js';
import type { Transport, TransportEvent, Turn, Verdict } from '../../../src/core.js';
import { stringify } from '../../../src/model/json/json.js';
import { Client } from './support/client.js';
import { pay, payTool } from './support/fixtures.js';
import { inBothHomes } from './support/homes.js';

const both = stringify(['paint', 'pay'].map((name) => ({ name, args: { amount: 5, to: 'Bob' } })));

inBothHomes('Page tools', (start) => {
  async function withPage(page: ReturnType<typeof payTool>, backend = payTool({ name: 'unused' })): Promise<Client> {
    const client = await start([backend.tool]);
    client.transport = withPageTools(client.transport, [page.tool]);
    return client;
  }

  it('run at once where they need no confirmation, and the model hears the result', async () => {
    const page = payTool({ suggestConfirmation: false });
    const heard = await (await withPage(page)).send(pay(5));
    assert.deepEqual([heard.text, heard.ends.length, page.paid.length], ['Paid 5.', 1, 1]);
  });

  it('wait behind a card, and run an edit once', async () => {
    const page = payTool();
    const client = await withPage(page);
    const verdict = (await client.send(pay(5))).verdict([{ config: { amount: 4, to: 'Bob' } }]);
    assert.deepEqual(page.paid, []);
    assert.match((await client.decide(verdict)).text, /changed the arguments.*\nPaid 4\./);
    assert.equal((await client.decide(verdict)).ends[0]!.status, 'succeeded');
    assert.equal(page.paid.length, 1);
  });

  it("are unknown in the backend's record too, where they outlast their time limit", async () => {
    for (const config of [undefined, { amount: 4, to: 'Bob' }]) {
      const client = await start([payTool({ name: 'unused' }).tool]);
      const page = payTool({ timeout: 5, handler: () => new Promise(() => {}) });
      client.transport = withPageTools(client.transport, [page.tool]);
      const { text } = await client.decide((await client.send(pay(5))).verdict([{ config }]));
      const stored = await client.stored();
      // In the page, the backend's record is inside that of the page's tools.
      assert.equal((stored.inner ?? stored).calls[0].status, 'unknown');
      assert.match(text, /The outcome is unknown/);
    }
  });

  it('never run where they need a second approver, even after an edit and in front of a server', async () => {
    const page = payTool({ approval: ({ amount }) => amount > 500 && { by: 'manager' } });
    const client = await withPage(page);
    assert.match((await client.send(pay(900))).text, /did not run.*cannot be asked from here/);
    const edited = (await client.send(pay(100))).verdict([{ config: { amount: 900, to: 'Bob' } }]);
    await assert.rejects(client.decide(edited), /cannot be asked from here/);
    assert.deepEqual(page.paid, []);
  });

  it('tell the model of a no', async () => {
    const client = await withPage(payTool());
    const done = await client.decide((await client.send(pay(5))).verdict([false], 'declined'));
    assert.deepEqual(
      done.ends.map(({ status }) => status),
      ['declined'],
    );
    assert.match(done.text, /declined and did not run/);
  });

  it('share one card with the backend’s gate', async () => {
    const [page, backend] = [payTool({ name: 'paint' }), payTool()];
    const client = await withPage(page, backend);
    const asked = await client.send(both);
    assert.deepEqual(
      asked.calls.map(({ name }) => name),
      ['pay', 'paint'],
    );
    const done = await client.decide(asked.verdict([false, true]));
    assert.match(done.text, /^Paid 5\.\|The call was declined/);
    assert.deepEqual([page.paid.length, backend.paid.length], [1, 0]);
  });

  it('deliver a result along with the decision on a gate', async () => {
    const client = await withPage(payTool({ name: 'paint', suggestConfirmation: false }), payTool());
    assert.equal((await client.decide((await client.send(both)).verdict([true]))).text, 'Paid 5.|Paid 5.');
  });

  it('are declined by a new message', async () => {
    const page = payTool();
    const client = await withPage(page);
    const asked = await client.send(pay(5));
    assert.equal((await client.decide(asked.verdict([false], 'superseded'))).text, '');
    assert.deepEqual([(await client.send('hello')).text, page.paid], ['You said: hello', []]);
  });

  it('cannot stand in for a tool of the backend', async () => {
    const [page, backend] = [payTool({ suggestConfirmation: false }), payTool()];
    const asked = await (await withPage(page, backend)).send(pay(5));
    assert.deepEqual([asked.calls.length, page.paid], [1, []]);
  });
});

describe('Page tools, with a backend that misbehaves', () => {
  const call: TransportEvent = { type: 'page-call', id: 'c1', name: 'pay', config: { amount: 5, to: 'Bob' } };

  function backend(
    says: (turn: Turn) => TransportEvent[],
    onResults: (turn: Turn, verdict?: Verdict) => TransportEvent[],
  ): Transport {
    return {
      async *send(_, turn) {
        yield* says(turn);
      },
      async *decide(verdict, turn) {
        yield* onResults(turn, verdict);
      },
      async *resume(turn) {
        yield* onResults(turn);
      },
    };
  }

  it('run once however often the call is repeated, also after a failure and a reload', async () => {
    const { tool, paid } = payTool({ suggestConfirmation: false });
    const delivered: unknown[] = [];
    const inner = backend(
      ({ pageResults = [] }) => (delivered.push(...pageResults), [call, call, call]),
      ({ pageResults = [] }) => (delivered.push(...pageResults), assert.fail('The run failed.')),
    );
    const client = new Client(withPageTools(inner, [tool]));
    await assert.rejects(client.send('go'), /The run failed/);
    // Under another id, only the saved state can know of the call.
    await Object.assign(client.reloaded(withPageTools(inner, [tool])), { conversationId: 'reloaded' }).send('go');
    assert.equal(paid.length, 1);
    assert.deepEqual(delivered, Array(2).fill({ callId: 'c1', output: 'Paid 5.', isError: false }));
  });

  it('claim no result for an id that comes again with a later message', async () => {
    const { tool, paid } = payTool({ suggestConfirmation: false });
    const inner = backend(
      () => [call],
      () => [{ type: 'text-end', id: 't', text: 'Paid.' }],
    );
    const client = new Client(withPageTools(inner, [tool]));
    await client.send('go');
    await assert.rejects(client.send('again'), /a second time, so this call did not run/);
    assert.equal(paid.length, 1);
  });

  it('refuse a known id with other arguments', async () => {
    const { tool, paid } = payTool({ suggestConfirmation: false });
    const inner = backend(
      () => [call],
      () => [{ ...call, config: { amount: 9, to: 'Eve' } }],
    );
    await assert.rejects(new Client(withPageTools(inner, [tool])).send('go'), /already on record/);
    assert.equal(paid.length, 1);
  });

  it('lock the calls of a backend that ignores edits, and send it only its own decisions', async () => {
    let sent: Verdict | undefined;
    const gate: TransportEvent = { type: 'request', request: { id: 'theirs', tools: [{ id: 'g1', name: 'pay' }] } };
    const inner = backend(
      () => [gate, call],
      (_, verdict) => ((sent = verdict), []),
    );
    const client = new Client(withPageTools(inner, [payTool().tool]));
    const asked = await client.send('go');
    assert.deepEqual(
      asked.calls.map(({ editable }) => editable),
      [false, undefined],
    );
    await client.decide(asked.verdict([true, true]));
    assert.deepEqual([sent!.requestId, sent!.decisions.map(({ id }) => id)], ['theirs', ['g1']]);
  });

  it('end a loop that never would', async () => {
    let count = 0;
    const next = () => [{ ...call, id: `c${count++}` }];
    const transport = withPageTools(backend(next, next), [payTool({ suggestConfirmation: false }).tool]);
    await assert.rejects(new Client(transport).send('go'), /stopped after 16 steps/);
  });
});
