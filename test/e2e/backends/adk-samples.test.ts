// The inputs of ADK's own tool confirmation sample, on Google's server.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { say } from '../support/browser.js';
import { confirm, decline } from '../support/sight.js';
import { ask, BOTH, CLOSING, stage, transfer } from './stage.js';

const CHARLIE = transfer(500, 'Charlie');

/** Each input with the calls that it proposes, and the tools to confirm in each trial. */
const SAMPLES = [
  { text: 'Transfer $200 to Bob', calls: [transfer(200, 'Bob')], trials: [['transfer_funds'], []] },
  { text: 'Close account ACC123', calls: [CLOSING], trials: [['close_account'], []] },
  {
    text: BOTH,
    calls: [CHARLIE, CLOSING],
    trials: [['transfer_funds', 'close_account'], ['transfer_funds'], ['close_account'], []],
  },
];

describe("ADK's sample inputs", () => {
  const { open, expect } = stage('adk');

  it('Transfer $50 to Alice runs without asking', async (test) => {
    const { page } = await open(test);
    await say(page, 'Transfer $50 to Alice');
    await expect(page, { transfer_funds: 'succeeded' }, [transfer(50, 'Alice')]);
    assert.equal(await page.getByTestId('confirm-tools').count(), 0);
  });

  for (const { text, calls, trials } of SAMPLES) {
    for (const chosen of trials) {
      it(`${text}, confirming ${chosen.join(' and ') || 'nothing'}`, async (test) => {
        const { page } = await open(test);
        await ask(page, text);
        assert.equal(await page.getByText('FunctionResponse').count(), 0);
        for (const { tool } of calls) {
          if (chosen.length > 0 && !chosen.includes(tool)) await page.getByTestId(`tool-${tool}`).uncheck();
        }
        await (chosen.length > 0 ? confirm(page) : decline(page));
        const statuses = calls.map(({ tool }) => [tool, chosen.includes(tool) ? 'succeeded' : 'declined']);
        const ran = calls.filter(({ tool }) => chosen.includes(tool));
        await expect(page, Object.fromEntries(statuses), ran);
      });
    }
  }

  it('a tool that asks with a payload shows its hint, and runs the edited payload', async (test) => {
    const { page } = await open(test, { 'assistant-id': 'bank_editable' });
    await ask(page, 'Transfer $200 to Bob');
    await page.getByTestId('tool-confirmation').getByText('Confirm transfer of $200 to Bob.').waitFor();
    await page.getByTestId('edit-transfer_funds').click();
    await page.getByTestId('field-transfer_funds-recipient').fill('Dana');
    await confirm(page);
    await expect(page, { transfer_funds: 'succeeded' }, [transfer(200, 'Dana')]);
  });
});
