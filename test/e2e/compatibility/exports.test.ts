import assert from 'node:assert/strict';
import { it } from 'node:test';
import { exportedNames } from '../../compatibility/support/exported-names.js';
import { readFixture } from '../../compatibility/support/fixtures.js';
import { launch } from '../support/browser.js';
import { dist, startSite } from '../support/site.js';

/** What has been exported since the first release. A name here is a promise to every host. */
const ADDED = {
  ...Object.fromEntries(['.', './jsx', './vue', './svelte'].map((entry) => [entry, { types: ['ChatCall'] }])),
  './react': {
    values: ['ApprovalInbox', 'useAssistantChat', 'useToolConfirmation'],
    types: ['ChatCall', 'ResultProps'],
  },
  './core': { values: ['ToolError', 'langGraphTransport', 'parseJson', 'stringify'], types: ['ErrorContext'] },
  './inbox': { values: ['ApprovalInbox'] },
  './webhook': { values: ['startWebhook'], types: ['WebhookOptions'] },
  './mcp': { values: ['mcpTools'] },
  './server': {
    values: ['remoteAssistant', 'settle', 'ToolError'],
    types: ['RemoteAssistantOptions', 'ServedAssistant', 'CallFilter', 'ErrorContext'],
  },
};

const released = readFixture('exports');

it("the package exports the first release's names, the added ones, and no other", async () => {
  const expected = { ...structuredClone(released), './placeholder.css': './dist/browser/placeholder.css' };
  for (const [entry, kinds] of Object.entries(ADDED)) {
    expected[entry] ??= { values: [], types: [], untyped: [] };
    for (const [kind, names] of Object.entries(kinds))
      expected[entry][kind] = [...expected[entry][kind], ...names].sort();
  }
  assert.deepEqual(await exportedNames(dist), expected);
});

it('the files for a script tag export the values of their entries', async (t) => {
  const [browser, site] = await Promise.all([launch(), startSite()]);
  t.after(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage();
  await page.goto(site.add('<!doctype html>'));
  for (const [file, entry] of Object.entries({ 'assistant-chat.js': '.', 'tool-confirmation.js': './standalone' })) {
    // They export more, for the chunks that they load.
    const names = await page.evaluate(`import('/widget/${file}').then(Object.keys)`);
    const lost = released[entry].values.filter((name) => !names.includes(name));
    assert.deepEqual(lost, [], file);
  }
});
