// A deploy does not reload open tabs, and a page may load its widget from elsewhere than its server.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launch, say, visit } from '../e2e/support/browser.js';
import { dist } from '../e2e/support/site.js';
import { transfer } from './support/bank.js';
import { buildRelease } from './support/builds.js';
import { restoreLedger } from './support/fixtures.js';
import { startHost } from './support/host.js';
import { continueStored } from './support/returning-visitor.js';
import { rollBack } from './support/rollback.js';
import { confirm, decline, editAmount, greet, request, settled, statuses } from './support/visitor.js';

const release = buildRelease();
const PAIRS = {
  "the first release's widget with today's server": { widget: release, server: dist },
  "today's widget with the first release's server": { widget: dist, server: release },
};

const browser = await launch();
after(() => browser.close());

const press = (page, name: string) => page.getByRole('button', { name, exact: true }).click();
const loseRequest = (page) => page.route('**/agent', (route) => route.abort(), { times: 1 });
const loseAnswer = (page) => page.route('**/agent', (route) => route.fetch().then(() => route.abort()), { times: 1 });

for (const [title, builds] of Object.entries(PAIRS)) {
  describe(title, () => {
    let db;
    before(async () => (db = await restoreLedger()));
    after(() => db.close());

    async function open(t, home = 'own-server') {
      const host = await startHost(home, { ...builds, db });
      t.after(() => host.close());
      return { page: await visit(t, browser, host.url), ran: host.ran };
    }

    for (const home of ['own-server', 'page-tools']) {
      it(`${home}: confirms, edits and declines, across reloads`, async (t) => {
        const { page, ran } = await open(t, home);
        await request(page, 'Transfer $50 to Alice', 'succeeded');
        await request(page, 'Transfer $200 to Bob', 'pending');
        await confirm(page);
        await settled(page, 1, 'succeeded');

        await request(page, 'Transfer $300 to Carol', 'pending');
        await editAmount(page, 275);
        await page.reload();
        await confirm(page);
        await settled(page, 2, 'succeeded');

        await request(page, 'Close account ACC123', 'pending');
        await decline(page);
        await settled(page, 3, 'declined');
        await request(page, 'Transfer $5 to Nobody', 'failed');
        await request(page, 'Transfer $400 to Dan', 'pending');
        await greet(page);
        await page.reload();
        await settled(page, 5, 'declined');

        const expected = ['succeeded', 'succeeded', 'succeeded', 'declined', 'failed', 'declined'];
        assert.deepEqual(await statuses(page), expected);
        assert.deepEqual(await ran(), [transfer(50, 'Alice'), transfer(200, 'Bob'), transfer(275, 'Carol')]);
        assert.deepEqual(await page.getByTestId('error').allTextContents(), ['Unknown recipient']);
      });
    }

    it('goes on with a conversation from before the deploy', (t) =>
      continueStored(t, browser, 'own-server', { ...builds, db }));

    it('retries a message that never arrived, and one whose card was lost', async (t) => {
      const { page, ran } = await open(t);
      await greet(page);
      await loseRequest(page);
      await say(page, 'Transfer $50 to Alice');
      await press(page, 'Retry');
      await settled(page, 0, 'succeeded');

      await loseAnswer(page);
      await say(page, 'Transfer $200 to Bob');
      await press(page, 'Retry');
      await confirm(page);
      await page.locator('[data-status=succeeded][data-testid^=call-]').nth(1).waitFor();
      assert.deepEqual(await ran(), [transfer(50, 'Alice'), transfer(200, 'Bob')]);
    });

    // The first release's widget gives a retried message a new id, so no server can know it again.
    if (builds.widget === dist) {
      it('pays once where a message is sent again after its answer was lost', async (t) => {
        const { page, ran } = await open(t);
        await loseAnswer(page);
        await say(page, 'Transfer $50 to Alice');
        await press(page, 'Retry');
        await settled(page, 0, 'succeeded');
        assert.deepEqual(await ran(), [transfer(50, 'Alice')]);
      });
    }

    it('checks a confirmed call whose answer was lost, and the model hears of one run', async (t) => {
      const { page, ran } = await open(t);
      await request(page, 'Transfer $200 to Bob', 'pending');
      await loseAnswer(page);
      await confirm(page);
      await settled(page, 0, 'unknown');
      // The first release's server cannot be asked without sending the decision, and today's widget says so.
      await press(page, builds.server === release ? 'Send again' : 'Check again');
      await settled(page, 0, 'succeeded');

      await say(page, 'Recap');
      await page.getByText('Transfer $200 to Bob | succeeded | Recap').first().waitFor();
      assert.deepEqual(await ran(), [transfer(200, 'Bob')]);
    });
  });
}

it("the first release's widget shows a call that awaits approval as confirmed, and says that it has not run", async (t) => {
  const db = await restoreLedger();
  const host = await startHost('own-server', { widget: release, server: dist, db, approval: { by: 'manager' } });
  t.after(() => host.close().then(() => db.close()));
  const page = await visit(t, browser, host.url);
  await request(page, 'Transfer $900 to Bob', 'pending');
  await confirm(page);
  await page.getByText('This has not run yet. It awaits approval by: manager.').waitFor();
  await greet(page);
  await page.reload();
  await settled(page, 0, 'confirmed');
  assert.deepEqual(await host.ran(), []);
});

it("the first release's server refuses a message without its history, and then runs it once with that", (t) =>
  rollBack(t, release));
