// The built chat against each real server, judged by that server's ledger.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { idle, say } from '../support/browser.js';
import { confirm, decline } from '../support/sight.js';
import { ask, BOTH, CLOSING, greet, stage, transfer } from './stage.js';

const SERVERS = ['adk', 'ai-sdk-7', 'ai-sdk-6', 'ai-sdk-signed', 'tanstack', 'strands'] as const;

for (const name of SERVERS) {
  describe(`the chat on ${name}`, () => {
    const { open, expect } = stage(name);

    it('runs a small transfer at once, a confirmed one once, and a declined call never', async (test) => {
      const { page } = await open(test);
      await say(page, 'Transfer $50 to Alice');
      await expect(page, { transfer_funds: 'succeeded' }, [transfer(50, 'Alice')]);

      await ask(page, 'Transfer $200 to Bob');
      await expect(page, { transfer_funds: 'pending' }, []);
      await page.getByTestId('confirm-tools').dblclick();
      await page
        .getByTestId('call-transfer_funds')
        .getByText('Transferred $200 to Bob.')
        .waitFor({ state: 'attached' });
      await expect(page, {}, [transfer(200, 'Bob')]);

      await ask(page, 'Close account ACC123');
      await decline(page);
      await expect(page, { close_account: 'declined' }, []);
      assert.equal(await page.getByTestId('error').count(), 0);
    });

    it('sends a mixed batch in one request', async (test) => {
      const { page, posts } = await open(test);
      await ask(page, BOTH);
      await page.getByTestId('tool-transfer_funds').uncheck();
      await confirm(page);
      await expect(page, { transfer_funds: 'declined', close_account: 'succeeded' }, [CLOSING]);
      assert.equal(posts.length, 2);
    });

    if (name === 'adk' || name === 'ai-sdk-signed') {
      it('keeps the arguments read-only, whatever the host says', async (test) => {
        const { page } = await open(test, { 'backend-accepts-edits': '' });
        await ask(page, 'Transfer $200 to Bob');
        assert.equal(await page.getByTestId('edit-transfer_funds').count(), 0);
      });
    } else {
      it('runs the edited arguments, and keeps them on the receipt', async (test) => {
        const { page } = await open(test, name === 'tanstack' ? {} : { 'backend-accepts-edits': '' });
        await ask(page, 'Transfer $200 to Bob');
        await page.getByTestId('edit-transfer_funds').click();
        await page.getByTestId('field-transfer_funds-amount').fill('150');
        await confirm(page);
        await expect(page, { transfer_funds: 'succeeded' }, [transfer(150, 'Bob')]);
        await page
          .getByTestId('call-transfer_funds')
          .locator('dd')
          .getByText('150', { exact: true })
          .waitFor({ state: 'attached' });
      });
    }

    it('shows a tool that fails, and a run that fails after its tool has run', async (test) => {
      const { page } = await open(test);
      await ask(page, 'Transfer $200 to Nobody');
      await confirm(page);
      // Strands gives an error as unmarked text.
      if (name === 'strands') await page.getByTestId('call-transfer_funds').getByText('Answered').waitFor();
      await expect(page, { transfer_funds: name === 'strands' ? 'succeeded' : 'failed' }, []);

      await ask(page, 'Transfer $200 to Bob then fail');
      await confirm(page);
      await page.getByTestId('error').getByText('The assistant reported an error').waitFor();
      await expect(page, { transfer_funds: 'succeeded' }, [transfer(200, 'Bob')]);
      await greet(page);
      await expect(page, {}, []);
    });

    it('shows both of two calls that share an id, and lets neither be confirmed', async (test) => {
      const { page } = await open(test);
      await say(page, 'Transfer $900 to Ana and transfer $500 to Ben with one id');
      await page.getByTestId('error').getByText('the same id').waitFor();
      await expect(page, { transfer_funds: 'blocked', 'transfer_funds#2': 'blocked' }, []);
      for (const to of ['Ana', 'Ben'])
        await page.getByTestId('tool-confirmation').getByText(to, { exact: true }).waitFor();
      assert.equal(await page.getByTestId('confirm-tools').isEnabled(), false);
      await greet(page);
      await expect(page, {}, []);
    });

    it('declines a pending card in a request of its own before a new message', async (test) => {
      const { page, posts } = await open(test);
      await ask(page, 'Transfer $200 to Bob');
      await greet(page);
      await expect(page, { transfer_funds: 'declined' }, []);
      assert.deepEqual(
        posts.map((body) => body.includes('Hello')),
        [false, false, true],
      );
      assert.match(posts[1]!, /"(approved|confirmed)":false/);
    });

    it('brings back a pending card, and then its receipt, after a reload', async (test) => {
      const { page, posts } = await open(test);
      await ask(page, 'Transfer $200 to Bob');
      await page.reload();
      await expect(page, { transfer_funds: 'pending' }, []);
      await confirm(page);
      await expect(page, { transfer_funds: 'succeeded' }, [transfer(200, 'Bob')]);
      await page.reload();
      await expect(page, { transfer_funds: 'succeeded' }, []);
      const counts = [page.getByTestId('call-transfer_funds'), page.getByText('Working on it.', { exact: true })];
      assert.deepEqual([posts.length, ...(await Promise.all(counts.map((each) => each.count())))], [2, 1, 1]);
    });

    it('never offers Confirm after a reload between the decision and its result', async (test) => {
      const { page } = await open(test);
      await ask(page, 'Transfer $200 to Bob');
      // The server does all its work, and the page never hears of it.
      const served = new Promise((resolve) => {
        void page.route('**', (route) => route.fetch().then(resolve), { times: 1 });
      });
      await confirm(page);
      await served;
      await page.reload();
      await expect(page, { transfer_funds: name === 'adk' ? 'succeeded' : 'unknown' }, [transfer(200, 'Bob')]);
      assert.equal(await page.getByTestId('confirm-tools').count(), 0);
      await greet(page);
      await expect(page, {}, []);
    });

    it('shows a decision that got a 503 as unknown, and does not send it again', async (test) => {
      const { page, posts } = await open(test);
      await ask(page, 'Transfer $200 to Bob');
      const headers = { 'access-control-allow-origin': '*' };
      await page.route('**', (route) => route.fulfill({ status: 503, headers }), { times: 1 });
      await confirm(page);
      await page.getByTestId('error').getByText('HTTP 503').waitFor();
      await idle(page);
      assert.equal(posts.length, 2);
      await greet(page);
      await expect(page, { transfer_funds: 'unknown' }, []);
    });
  });
}
