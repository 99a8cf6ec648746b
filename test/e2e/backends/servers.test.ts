// The built chat against each real server, judged by that server's ledger, beyond what test/conformance tries on all.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { idle, say } from '../support/browser.js';
import { confirm } from '../support/sight.js';
import { ask, greet, stage, transfer } from './stage.js';

const SERVERS = ['adk', 'ai-sdk-7', 'ai-sdk-6', 'ai-sdk-signed', 'tanstack', 'strands'] as const;

for (const name of SERVERS) {
  describe(`the chat on ${name}`, () => {
    const { open, expect } = stage(name);

    it('runs a small transfer at once, and one that is confirmed with a double click once', async (test) => {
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
    });

    it('shows a run that fails after its tool has run', async (test) => {
      const { page } = await open(test);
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

    it('shows a decision that got a 503 as unknown, and does not send it again', async (test) => {
      const { page, posts } = await open(test);
      await ask(page, 'Transfer $200 to Bob');
      const headers = { 'access-control-allow-origin': '*' };
      // On ADK, a read of the session comes first.
      const isRun = ({ pathname }: URL): boolean => !pathname.includes('/sessions');
      await page.route(isRun, (route) => route.fulfill({ status: 503, headers }), { times: 1 });
      await confirm(page);
      await page.getByTestId('error').getByText('HTTP 503').waitFor();
      await idle(page);
      assert.equal(posts.length, 2);
      await greet(page);
      await expect(page, { transfer_funds: 'unknown' }, []);
    });
  });
}
