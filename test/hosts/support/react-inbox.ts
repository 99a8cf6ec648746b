// Mounts <ApprovalInbox> in an example app, against the package's server. The model is scripted.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { statusOf } from '../../e2e/support/browser.js';
import { office } from '../../node/server/support/office.js';

/** Its `headers` is a new function at each render, and its link is the host's to open. */
export const APPROVALS_PAGE = `import { useState } from 'react';
import { ApprovalInbox } from 'tool-confirmation/react';
export function Approvals() {
  const [opened, setOpened] = useState('');
  return <>
    <ApprovalInbox
      endpoint="/api/agent"
      headers={() => ({ 'x-user': 'manager-dana' })}
      onAssistantLink={(event) => { event.preventDefault(); setOpened(new URL(event.detail.href).pathname); }}
    >
      <span slot="heading">Refunds</span>
    </ApprovalInbox>
    <output>{opened}</output>
  </>;
}`;

export function testInbox(ledger, open): void {
  it('approves a call in the inbox, which keeps its cards when React renders again', async (t) => {
    const ui = { type: 'card', content: 'See [the order](/orders/7).' };
    const shop = office({ ledger, tool: { suggestConfirmationUI: () => ({ success: true, ui }) } });
    await shop.ask();
    const page = await open(t, shop.handler);
    await page.getByRole('heading', { name: 'Refunds' }).waitFor();
    const approve = await page.getByRole('button', { name: 'Approve' }).elementHandle();
    await page.getByRole('link', { name: 'the order' }).click();
    await page.locator('output', { hasText: '/orders/7' }).waitFor();
    await approve.click();
    await statusOf(page, 'pay', 'succeeded');
    assert.deepEqual([shop.paid.length, page.context().pages().length], [1, 1]);
  });
}
