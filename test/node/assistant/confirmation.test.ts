import assert from 'node:assert/strict';
import { it } from 'node:test';
import { CardUIBuilder, ToolError } from '../../../src/core.js';
import { pay, payTool, type PayOverrides } from './support/fixtures.js';
import { inBothHomes } from './support/homes.js';

const card = new CardUIBuilder().title('Pay {to}').content('Are you sure?').build();
const tooMuch = new CardUIBuilder().title('Invalid parameters').content('The limit is 500.').build();
const limited: PayOverrides = {
  suggestConfirmationUI: async ({ amount }) =>
    amount > 500 ? { success: false, ui: tooMuch } : { success: true, ui: card },
};

inBothHomes('Confirmation', (start) => {
  it('shows the card, and runs the handler only after a yes', async () => {
    const { tool, paid } = payTool({ ...limited, risk: 'medium' });
    const client = await start([tool]);
    const asked = await client.send(pay(200));
    const { ui, config, risk, schema } = asked.calls[0]!;
    assert.deepEqual({ ui, config, risk }, { ui: card, config: { amount: 200, to: 'Bob' }, risk: 'medium' });
    assert.deepEqual(schema!.required, ['amount', 'to']);
    assert.deepEqual(paid, []);

    const done = await client.decide(asked.verdict([true]));
    assert.deepEqual(paid, [{ amount: 200, to: 'Bob' }]);
    assert.deepEqual([done.ends[0]!.status, done.ends[0]!.text, done.text], ['succeeded', 'Paid 200.', 'Paid 200.']);
  });

  it('asks by the input, and runs the other calls of the step at once', async () => {
    const { tool, paid } = payTool({ suggestConfirmation: ({ amount }) => amount >= 100 });
    const asked = await (await start([tool])).send(pay(99, 100));
    assert.deepEqual(
      [paid.map(({ amount }) => amount), asked.calls.map(({ config }) => config!.amount)],
      [[99], [100]],
    );
  });

  it('asks by default where a tool has a card or a high risk', async () => {
    for (const [overrides, asks] of [
      [limited, 1],
      [{ risk: 'high' }, 1],
      [{}, 0],
    ] as const) {
      const { tool } = payTool({ ...overrides, suggestConfirmation: undefined });
      assert.equal((await (await start([tool])).send(pay(1))).calls.length, asks);
    }
  });

  it('tells the model of a no and its reason, and holds to it', async () => {
    const { tool, paid } = payTool();
    const client = await start([tool]);
    const asked = await client.send(pay(200));
    const done = await client.decide(asked.verdict([{ approved: false, reason: 'Too dear' }], 'declined'));
    assert.match(done.text, /declined and did not run.*Too dear/);
    assert.equal((await client.decide(asked.verdict([true]))).ends[0]!.status, 'declined');
    assert.deepEqual(paid, []);
  });

  it('takes a different answer for each call of a batch', async () => {
    const { tool, paid } = payTool();
    const client = await start([tool]);
    const done = await client.decide((await client.send(pay(1, 2, 3))).verdict([true, false, true]));
    assert.deepEqual(
      paid.map(({ amount }) => amount),
      [1, 3],
    );
    assert.match(done.text, /^Paid 1\.\|The call was declined.*\|Paid 3\.$/);
  });

  it('rejects whatever an empty verdict leaves out', async () => {
    const { tool, paid } = payTool();
    const client = await start([tool]);
    const done = await client.decide({ ...(await client.send(pay(1))).verdict([], 'declined'), decisions: [] });
    assert.deepEqual([done.ends[0]!.status, paid], ['declined', []]);
  });

  it('blocks a call whose card fails, and tells the model why', async () => {
    const { tool, paid } = payTool(limited);
    const client = await start([tool]);
    const asked = await client.send(pay(900));
    assert.deepEqual([asked.calls[0]!.blocked, asked.calls[0]!.ui], [true, tooMuch]);
    await assert.rejects(client.decide(asked.verdict([true])), { refused: true, message: /The limit is 500/ });
    assert.match((await client.decide(asked.verdict([false], 'declined'))).text, /The limit is 500/);
    assert.deepEqual(paid, []);
  });

  it('blocks a call whose card throws a ToolError, and shows it as text', async () => {
    const { tool } = payTool({ suggestConfirmationUI: () => Promise.reject(new ToolError('No rate for {to}')) });
    const [call] = (await (await start([tool])).send(pay(1))).calls;
    assert.equal(call!.blocked, true);
    assert.deepEqual(call!.ui, {
      type: 'card',
      children: [{ type: 'alert', variant: 'error', message: 'No rate for {{to}' }],
    });
  });

  it('runs an edit, and tells the model of it', async () => {
    const { tool, paid } = payTool();
    const client = await start([tool]);
    const done = await client.decide((await client.send(pay(200))).verdict([{ config: { amount: 80, to: 'Bob' } }]));
    assert.deepEqual(paid, [{ amount: 80, to: 'Bob' }]);
    assert.equal(done.text, 'The person changed the arguments to {"amount":80,"to":"Bob"}.\nPaid 80.');
  });

  it('makes every check again after an edit, and leaves the whole batch open when one fails', async () => {
    const { tool, paid } = payTool({
      ...limited,
      editable: ['amount'],
      permission: ({ amount }) => (amount === 13 ? 'deny' : 'ask'),
    });
    const client = await start([tool]);
    const asked = await client.send(pay(1, 2));
    const refusals = [
      [{ amount: -5, to: 'Bob' }, /amount: Too small/],
      [{ to: 'Bob' }, /amount: /],
      [{ amount: 2, to: 'Eve' }, /to cannot be changed/],
      [{ amount: 2, to: 'Bob', constructor: 1 }, /constructor cannot be changed/],
      [{ amount: 13, to: 'Bob' }, /not permitted/],
      [{ amount: 900, to: 'Bob' }, /The limit is 500/],
    ] as const;
    for (const [config, message] of refusals) {
      await assert.rejects(client.decide(asked.verdict([true, { config }])), { refused: true, message });
    }
    assert.deepEqual(paid, []);
    await client.decide(asked.verdict([true, true]));
    assert.equal(paid.length, 2);
  });

  it('answers a repeated approval from the ledger, and says so where its values differ', async () => {
    const { tool, paid } = payTool();
    const client = await start([tool]);
    const asked = await client.send(pay(200));
    const repeats = await Promise.all([1, 2, 3].map(() => client.decide(asked.verdict([true]))));
    assert.deepEqual(
      repeats.map(({ ends }) => ends[0]!.text),
      Array(3).fill('Paid 200.'),
    );
    assert.equal(repeats.map(({ text }) => text).join(''), 'Paid 200.');

    const other = await client.decide(asked.verdict([{ config: { amount: 80, to: 'Bob' } }]));
    assert.deepEqual((other.ends[0] as { elsewhere?: { config: object } }).elsewhere?.config, paid[0]);
    assert.equal(paid.length, 1);
  });

  it('declines a waiting call when a new message comes', async () => {
    const { tool, paid } = payTool();
    const client = await start([tool]);
    const asked = await client.send(pay(200));
    const otherTab = client.reloaded(client.transport);
    assert.equal((await client.send('make it 20')).text, 'You said: make it 20');
    assert.equal((await otherTab.decide(asked.verdict([true]))).ends[0]!.status, 'declined');
    assert.deepEqual(paid, []);
  });

  it('does not run an approval that comes too late', async (t) => {
    const { tool, paid } = payTool();
    const client = await start([tool], { expiresIn: 60_000 });
    const asked = await client.send(pay(200));
    t.mock.method(Date, 'now', () => Date.parse(asked.request!.expiresAt!));
    assert.equal((await client.decide(asked.verdict([true]))).ends[0]!.status, 'expired');
    assert.deepEqual(paid, []);
  });
});
