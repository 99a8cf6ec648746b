// What a person does with a card, and the turn after it.
import assert from 'node:assert/strict';
import { press } from '../../e2e/support/sight.js';
import type { Observations } from '../results.js';
import type { Visitor } from '../visitor.js';
import { expectReceipt, RAN, transfer, type Scenario } from './scenario.js';

const CLOSING = { tool: 'close_account', args: { account_id: 'ACC123' } };
const DEADLINE_MS = 60_000;
/** The scripted model repeats the results that it is given, after these words. */
const ECHO = 'Tool results';

/** Checks that a closed card ran nothing and says so, and that a later Confirm runs the later call alone. */
async function expectClosed(visitor: Visitor, label: string): Promise<void> {
  visitor.expectRuns();
  await expectReceipt(visitor, [label], ['Declined', 'Expired', 'Skipped', 'Not run', 'Answered']);
  await visitor.askToPay(300, 'Eve');
  await visitor.confirm();
  visitor.expectRuns(transfer(300, 'Eve'));
  await visitor.expectNoError();
}

/** Agrees to the closing and not to the transfer, in whichever way the backend asks. */
async function decideBatch(visitor: Visitor): Promise<Partial<Observations>> {
  const row = (text: string) => visitor.card.locator('[part=call]', { hasText: text });
  if (await row('Charlie').getByRole('checkbox', { disabled: false }).count()) {
    await visitor.seeCard(500, 'Charlie', 'ACC123');
    await row('Charlie').getByRole('checkbox').uncheck();
    await row('ACC123').getByRole('checkbox').check();
    return { batch: 'one card', batchRequests: (await visitor.confirm()).length };
  }
  if ((await row('Charlie').count()) && (await row('ACC123').count())) {
    await visitor.seeCard(500, 'Charlie', 'ACC123');
    await visitor.decline();
    return { batch: 'all or none' };
  }
  for (let cards = 0; cards < 2; cards++) {
    const isClosing = await row('ACC123').count();
    await visitor.seeCard(...(isClosing ? ['ACC123'] : [500, 'Charlie']));
    await (isClosing ? visitor.confirm() : visitor.decline());
    if (!isClosing && !cards && !(await visitor.card.count())) return { batch: 'ends at a decline' };
  }
  return { batch: 'a card each' };
}

export const decisions: Record<string, Scenario> = {
  async confirm(visitor) {
    await visitor.askToPay(200, 'Bob');
    await visitor.confirm();
    visitor.expectRuns(transfer(200, 'Bob'));
    const { label } = await expectReceipt(visitor, RAN);
    await visitor.greet();
    await visitor.expectNoError();
    return { success: label };
  },

  async decline(visitor) {
    await visitor.askToPay(200, 'Bob');
    await visitor.decline();
    const isTold = await visitor.answers(ECHO).count();
    await visitor.greet();
    await expectClosed(visitor, 'Declined');
    return { decline: isTold ? 'answered' : 'no reply' };
  },

  async reason(visitor) {
    await visitor.askToPay(200, 'Bob');
    const link = visitor.card.getByRole('button', { name: 'Add a reason' });
    if (!(await link.count())) return { reason: 'not asked' };
    await press(link);
    await visitor.card.getByLabel('Reason for declining').fill('Wrong payee');
    await visitor.decline();
    const isTold = await visitor.answers(ECHO).filter({ hasText: 'Wrong payee' }).count();
    await visitor.greet();
    await expectReceipt(visitor, ['Declined'], ['Declined', 'Answered']);
    await visitor.expectNoError();
    return { reason: isTold ? 'reaches the model' : 'lost' };
  },

  async edit(visitor) {
    await visitor.askToPay(200, 'Bob');
    const edit = visitor.card.locator('[data-testid^=edit-]');
    if (!(await edit.count())) return { edit: 'not offered' };
    await press(edit);
    await visitor.card.locator('[data-testid^=field-][data-testid$=amount]').fill('150');
    await visitor.confirm();
    visitor.expectRuns(transfer(150, 'Bob'));
    await visitor.greet();
    await expectReceipt(visitor, RAN);
    const values = visitor.page.getByTestId('tool-confirmation').locator('dd');
    assert.ok(await values.getByText('150', { exact: true }).count(), 'The receipt should show the edited amount.');
    await visitor.expectNoError();
    return { edit: 'runs' };
  },

  async batch(visitor) {
    await visitor.say('Transfer $500 to Charlie and close account ACC123');
    visitor.expectRuns();
    const observed = await decideBatch(visitor);
    const isClosed = observed.batch === 'one card' || observed.batch === 'a card each';
    visitor.expectRuns(...(isClosed ? [CLOSING] : []));
    await visitor.greet();
    for (const { text, label } of (await visitor.rows()).filter((row) => row.asked)) {
      const labels = isClosed && text.includes('ACC123') ? RAN : ['Declined'];
      assert.ok(labels.includes(label), `This receipt should say ${labels.join(' or ')}:\n${text}`);
    }
    await visitor.expectNoError();
    return observed;
  },

  async message(visitor) {
    await visitor.askToPay(200, 'Bob');
    await visitor.greet();
    await expectClosed(visitor, 'Declined');
  },

  async expiry(visitor) {
    const { page } = visitor;
    await page.evaluate(`import('/deadline.js').then(({ giveDeadlines }) =>
      giveDeadlines(document.querySelector('assistant-chat'), ${DEADLINE_MS}))`);
    await visitor.askToPay(200, 'Bob');
    await visitor.closeCard(() => page.clock.fastForward(DEADLINE_MS));
    await visitor.greet();
    await expectClosed(visitor, 'Expired');
  },

  async throw(visitor) {
    await visitor.askToPay(200, 'Nobody');
    await visitor.confirm();
    const { label } = await expectReceipt(visitor, ['Failed', 'Answered', 'Confirmed', 'Outcome unknown']);
    await visitor.greet();
    return { failure: label };
  },
};
