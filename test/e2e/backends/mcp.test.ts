import assert from 'node:assert/strict';
import { it } from 'node:test';
import { toNodeHandler } from '../../../src/server.js';
import { assistantOn, calling, official } from '../../node/server/support/mcp.js';
import { axeFindings, idle, launch, say, statusOf, visit } from '../support/browser.js';
import { confirm } from '../support/sight.js';
import { pageWith, startSite } from '../support/site.js';

const KEY = 'trigger-elicitation-request';

it("an MCP server's question is a form that is already open, and outlasts a reload", async (t) => {
  const { handler } = await assistantOn(t, official('everything'));
  const [browser, site] = await Promise.all([launch(), startSite(toNodeHandler(handler))]);
  const chat = '<assistant-chat endpoint="/agent"></assistant-chat>';
  const page = await visit(t, browser, site.add(pageWith(chat)), { extraHTTPHeaders: { 'x-user': 'ann' } });
  t.after(() => Promise.all([browser.close(), site.close()]));

  await say(page, calling(KEY));
  await confirm(page);
  await page.getByTestId(`field-${KEY}-name`).waitFor();
  // It is required and has no default, so it must not come after the many that have one.
  const first = page.locator(`[data-testid^="field-${KEY}-"]`).first();
  assert.equal(await first.getAttribute('data-testid'), `field-${KEY}-name`);
  await idle(page);
  await page.reload();
  await page.getByTestId(`field-${KEY}-name`).fill('Ada');
  await page.getByTestId(`field-${KEY}-integer`).fill('7');
  assert.deepEqual(await axeFindings(page), []);
  await confirm(page);
  await statusOf(page, KEY, 'succeeded');
  assert.match(await page.getByTestId(`call-${KEY}`).last().innerText(), /Name: Ada[^]*Favorite Integer: 7/);
});
