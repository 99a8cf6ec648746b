import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { idle, say, statusOf, visit } from '../../e2e/support/browser.js';
import { browser, findingsWithCard, origin, visitAs, watchLog } from '../support/next-site.js';

async function ask(t, user: string, text: string) {
  const page = await visitAs(t, user, '/');
  await page.locator('[part="launcher"]').click();
  await say(page, text);
  return page;
}

describe('The Next.js shop', () => {
  it('serves nobody who is not signed in, and tells the model who is', async (t) => {
    for (const route of ['/api/agent/conversations', '/api/customers']) {
      assert.equal((await fetch(origin + route)).status, 401);
    }
    const page = await visit(t, browser, origin);
    for (const [user, other] of [
      ['Ann', 'Ben'],
      ['Ben', 'Ann'],
    ]) {
      await page.getByRole('button', { name: `Sign in as ${user}` }).click();
      await page.locator('[part="launcher"]').click();
      await say(page, 'Hello');
      await page.getByTestId('message-assistant').getByText(`You help ${user}`).waitFor();
      assert.equal(await page.getByText(`You help ${other}`).count(), 0);
      await page.getByRole('link', { name: 'Change user' }).click();
    }
  });

  it('draws an order with its own component, after a reload too', async (t) => {
    const page = await ask(t, 'ann', 'Show order A-1043');
    const order = page.locator('assistant-chat .order', { hasText: 'Mei Tanaka: Wool blanket' });
    await order.waitFor();
    await idle(page);
    await page.reload();
    await order.waitFor();
  });

  it('runs an edited refund once, for the customer who was picked by name, and logs it', async (t) => {
    const log = watchLog();
    const page = await ask(t, 'ann', 'Refund that order');
    await page.getByTestId('edit-refund').click();
    await page.getByTestId('field-refund-amount').fill('80');
    await page.getByTestId('field-refund-customer').fill('mei');
    await page.getByRole('option', { name: /Mei Tanaka/ }).click();
    assert.deepEqual(await findingsWithCard(page), []);

    const decision = page.waitForRequest((request) => !!request.postData()?.includes('"resume"'));
    await page.getByTestId('confirm-tools').click();
    await statusOf(page, 'refund', 'succeeded');
    await page.getByTestId('call-refund').getByText('Mei Tanaka').first().waitFor();
    await idle(page);
    assert.match(await (await page.request.fetch(await decision)).text(), /The refund is on its way/);

    await log.first(/"call-ended"/);
    assert.deepEqual(log.lines(/^Refunded/), ['Refunded 80 EUR to cus_3 on A-1042, for ann']);
    assert.deepEqual(
      log
        .lines(/"call-/)
        .map(JSON.parse)
        .map(({ type, user, status }) => [type, user, status]),
      [
        ['call-proposed', 'ann', 'pending'],
        ['call-decided', 'ann', 'queued'],
        ['call-ended', 'ann', 'succeeded'],
      ],
    );
  });

  it('offers no refund to a user without the role', async (t) => {
    const page = await ask(t, 'ben', 'Refund that order');
    await page.getByTestId('message-assistant').getByText('Anything else?').waitFor();
    assert.equal(await page.getByTestId('confirm-tools').count(), 0);
  });
});
