import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { newRecord } from '../../../src/assistant/calls/records.js';
import { createAssistant } from '../../../src/core.js';
import { settle } from '../../../src/server.js';
import { historian, latch, parrot, pay, payTool } from '../assistant/support/fixtures.js';
import { bank, textOf } from './support/bank.js';
import { say } from './support/wire.js';

const scope = { user: 'ann', conversationId: 't' };
const finding = { status: 'failed', by: 'olga', note: 'Not on the statement' } as const;

describe('Settling an unknown call', () => {
  it('tells the chat and the model that an operator did, and gives way to a late result', async () => {
    const release = latch();
    const tool = { timeout: 1, handler: () => release.reached.then(() => ({ receipt: 'R-1' })) };
    const late = latch();
    const onEvent = ({ type }) => type === 'call-late-result' && late.open();
    const { ledger, run, callsOf } = bank({ tool, onEvent, assistant: { provider: historian } });
    assert.deepEqual((await run(say('t', pay(5)))).statuses, ['unknown']);
    const [call] = await ledger.listCalls(scope);
    await settle(ledger, call!, finding);

    const [shown] = await callsOf({ threadId: 't', statusOf: [call!.id] });
    assert.deepEqual([shown.status, shown.notes[0].code], ['failed', 'runSettledNotDone']);
    assert.doesNotMatch(JSON.stringify(shown), /olga|statement/);
    assert.equal(textOf(await run(say('t', 'And?'))), 'An operator checked, and recorded that it did not take effect.');

    release.open();
    await late.reached;
    const { trail, output, settlement } = (await ledger.findCall(scope, call!.id))!;
    assert.deepEqual(trail.map(({ status }) => status).slice(-3), ['unknown', 'failed', 'succeeded']);
    assert.deepEqual([output, settlement], [{ receipt: 'R-1' }, { ...finding, at: settlement!.at }]);
    assert.equal(textOf(await run(say('t', 'And now?'))), '{"receipt":"R-1"}');
  });

  for (const status of ['failed', 'succeeded'] as const) {
    it(`gives the model a late result, where the history first held the call as settled and ${status}`, async () => {
      const [release, late] = [latch(), latch()];
      const tool = { timeout: 1, handler: () => release.reached.then(() => ({ receipt: 'R-1' })) };
      const onEvent = ({ type }) => type === 'call-late-result' && late.open();
      const { ledger, run } = bank({ tool, onEvent, assistant: { provider: historian } });
      // The second call's card keeps the results out of the history.
      assert.deepEqual((await run(say('t', pay(5, 200)))).statuses, ['unknown']);
      const call = (await ledger.listCalls(scope)).find((each) => each.status === 'unknown')!;
      await settle(ledger, call, { ...finding, status });
      assert.match(textOf(await run(say('t', 'And?'))), /An operator checked/);

      release.open();
      await late.reached;
      assert.match(textOf(await run(say('t', 'And now?'))), /"receipt":"R-1"/);
    });
  }

  it('is done once, only to an unknown call, and only by somebody', async () => {
    const ledger = new MemoryLedger();
    const call = (id: string) => ({ ...scope, id, name: 'pay', args: {} });
    await ledger.saveCall(newRecord(scope, call('lost'), { status: 'running', deadline: 1 }));
    await ledger.saveCall(newRecord(scope, call('busy'), { status: 'running', deadline: Date.now() + 600_000 }));
    for (const slip of [{ by: ' ' }, { by: undefined }, { status: 'queued' }, { note: 7 }]) {
      await assert.rejects(settle(ledger, call('lost'), { ...finding, ...slip } as never), TypeError);
    }
    await assert.rejects(settle(ledger, call('busy'), finding), /is "running"/);
    await assert.rejects(settle(ledger, { ...call('lost'), user: 'bob' }, finding), /no call "lost"/);
    const [first, second] = await Promise.allSettled(
      (['succeeded', 'failed'] as const).map((status) => settle(ledger, call('lost'), { ...finding, status })),
    );
    assert.equal(first.value.status, 'succeeded');
    assert.match(second.reason.message, /olga settled it/);
  });

  for (const [status, steps] of [
    ['succeeded', ['b']],
    ['failed', ['a', 'b']],
  ] as const) {
    it(`lets a plan go on with ${steps.join(' and ')} once its first step is settled as ${status}`, async () => {
      const session = { ...scope, ledger: new MemoryLedger() };
      const assistant = createAssistant({ tools: [payTool().tool], provider: parrot });
      const step = (id: string) => ({ id, name: 'pay', args: { amount: 1, to: id } });
      const plan = { id: 'p', title: 'Pay', steps: [step('a'), step('b')] };
      await assistant.proposePlan(plan, session);
      const [first] = await session.ledger.listCalls(scope);
      await session.ledger.saveCall({ ...first!, version: 2, status: 'running', deadline: 0 });
      await assert.rejects(assistant.proposePlan(plan, session), /may already have taken effect/);

      await settle(session.ledger, first!, { ...finding, status });
      const { request } = await assistant.proposePlan(plan, session);
      assert.deepEqual(
        request.tools.map(({ config }) => config.to),
        steps,
      );
    });
  }
});
