import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { Page } from 'playwright-core';
import { photo } from '../../node/transports/support/photo.js';
import { idle, say } from '../support/browser.js';
import { stage } from './stage.js';

const { file, print } = photo();

function attach(page: Page): Promise<void> {
  const buffer = Buffer.from(file.data, 'base64');
  return page.getByTestId('attach-input').setInputFiles({ name: file.name, mimeType: file.mediaType, buffer });
}

for (const name of ['adk', 'ai-sdk-7'] as const) {
  describe(`files on ${name}`, () => {
    const { open } = stage(name);

    it("brings a photo to the model, shows the model's image and source, and stores neither's bytes", async (test) => {
      const { page } = await open(test, { attachments: '' });
      await attach(page);
      await page.getByText(file.name).first().waitFor();
      await say(page, 'Describe this');
      await page.getByText(print).first().waitFor();
      await idle(page);
      await say(page, 'Report');
      await page.getByText('Fees').first().waitFor();
      await page.locator('img[src^="data:image/png"], img[src^="blob:"]').last().waitFor();
      await idle(page);
      await page.reload();
      const stored = await page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));
      assert.ok(stored.includes(file.name));
      assert.ok(!stored.includes(file.data.slice(0, 40)) && !stored.includes('iVBORw0KGgo'));
    });
  });
}

describe('files on emissary', () => {
  const { open } = stage('emissary');

  it('says that it takes none, before anything is sent', async (test) => {
    const { page, posts } = await open(test, { attachments: '' });
    await attach(page);
    await page
      .getByText(/cannot .*files/)
      .first()
      .waitFor();
    assert.deepEqual(posts, []);
  });
});
