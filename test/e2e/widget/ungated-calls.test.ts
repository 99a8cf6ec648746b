import assert from 'node:assert/strict';
import { test } from 'node:test';
import { axeFindings } from '../support/browser.js';
import { ask, PHONE, scriptedPages, text } from './scripted-page.js';

const open = scriptedPages();
const call = (id, name, more) => ({ type: 'call', id, name, config: { order: 17 }, ...more });

test('a call that needs no decision is its title on one line, which opens', async (t) => {
  const page = await open(
    t,
    `<assistant-chat catalog='{"track": {"title": "Track parcel {order}"}}'></assistant-chat>`,
    PHONE,
  );
  await ask(
    page,
    call('a', 'find', { title: 'Find order {order}' }),
    { type: 'outcome', callId: 'a', status: 'succeeded', text: '{"state": "shipped"}' },
    call('b', 'track'),
    { type: 'outcome', callId: 'b', status: 'failed', text: 'The carrier is away' },
    text('<think>Be brief.</think>It has left.'),
  );
  const row = page.getByTestId('call-find');
  assert.deepEqual((await row.innerText()).split(/\s*\n\s*/), ['Find order 17', 'Done']);
  assert.ok((await row.boundingBox()).height < 40);
  assert.match(await page.getByTestId('call-track').innerText(), /Track parcel 17[^]*The carrier is away/);
  await page.getByRole('button', { name: 'Find order 17' }).press('Enter');
  await row.getByText('shipped').waitFor();
  await page.locator('.markdown summary', { hasText: 'Reasoning' }).waitFor();
  assert.equal(await page.getByText('Be brief.').isVisible(), false);
  assert.deepEqual(await axeFindings(page), []);
});
