import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { Page } from 'playwright-core';
import { confirm, decline } from '../support/sight.js';
import { ask, stage, transfer } from './stage.js';

const SEARCH = { 'assistant-id': 'search', 'user-email': 'user@example.com' };
const GOOGLE = { tool: 'google-search', args: {} };

async function confirmAndRead(page: Page, error: string): Promise<void> {
  await confirm(page);
  await page.getByTestId('tool-confirmation').getByTestId('error').getByText(error).waitFor();
}

describe('the chat on Emissary', () => {
  const { open, expect } = stage('emissary');

  it('confirms some of the suggested tools', async (test) => {
    const { page, posts } = await open(test, SEARCH);
    await ask(page, 'Search for Python tutorials');
    assert.ok(await page.getByTestId('tool-google-search').isChecked());
    await page.getByTestId('tool-ai-search').uncheck();
    await confirm(page);
    await expect(page, { 'google-search': 'succeeded', 'ai-search': 'declined' }, [GOOGLE]);
    assert.deepEqual(JSON.parse(posts[1]!), {
      question: 'Search for Python tutorials',
      tools_to_use: ['google-search'],
      tool_configs: {},
      assistant_id: 'search',
      user_email: 'user@example.com',
    });
    await page.getByText('Here are the results.').first().waitFor();
  });

  it('posts nothing for a decline', async (test) => {
    const { page, posts } = await open(test, SEARCH);
    await ask(page, 'Search for Python tutorials');
    await decline(page);
    await expect(page, { 'google-search': 'declined', 'ai-search': 'declined' }, []);
    assert.equal(posts.length, 1);
  });

  const errors = {
    'advanced-search': "Tool 'advanced-search' not available. Available tools: google-search, ai-search, file-browser.",
    'admin-tools': "User does not have permission for tool 'admin-tools'",
  };
  for (const [tool, error] of Object.entries(errors)) {
    it(`reopens the card with the error for ${tool}, and goes on without that tool`, async (test) => {
      const { page } = await open(test, SEARCH);
      await ask(page, `Use google-search and ${tool}`);
      await confirmAndRead(page, error);
      await page.getByTestId(`tool-${tool}`).uncheck();
      await confirm(page);
      await expect(page, { 'google-search': 'succeeded', [tool]: 'declined' }, [GOOGLE]);
    });
  }

  it('reopens the card for a missing configuration, which the person then gives', async (test) => {
    const { page } = await open(test, SEARCH);
    await ask(page, 'Use file-browser');
    await confirmAndRead(page, "Tool 'file-browser' requires 'bucketUrl' configuration");
    await page.getByTestId('edit-file-browser').click();
    await page.getByTestId('field-file-browser-bucketUrl').fill('gs://my-bucket/');
    await confirm(page);
    const args = { bucketUrl: 'gs://my-bucket/' };
    await expect(page, { 'file-browser': 'succeeded' }, [{ tool: 'file-browser', args }]);
  });

  it('never shows the marker of streamed text, and claims no result', async (test) => {
    const { page } = await open(test, { 'assistant-id': 'bank-stream' });
    await ask(page, 'Transfer $200 to Bob');
    assert.equal(await page.getByText('TOOL_').count(), 0);
    await confirm(page);
    await page.getByText('Tool results').first().waitFor();
    await expect(page, { transfer_funds: 'confirmed' }, [transfer(200, 'Bob')]);
    assert.equal(await page.getByTestId('call-transfer_funds').getAttribute('data-status'), 'confirmed');
  });

  it('names CORS when the server does not allow the page', async (test) => {
    const { page } = await open(test);
    await ask(page, 'Transfer $200 to Bob');
    const headers = { 'access-control-allow-origin': 'https://elsewhere.example' };
    await page.route('**', async (route) => route.fulfill({ response: await route.fetch(), headers }), { times: 1 });
    await confirmAndRead(page, 'CORS');
    // The tool has run, which is why this is no refusal.
    await expect(page, { transfer_funds: 'unknown' }, [transfer(200, 'Bob')]);
  });
});
