import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { statusOf } from '../../e2e/support/browser.js';
import { latch } from '../../node/assistant/support/fixtures.js';
import { findingsWithCard, visitAs, watchLog } from '../support/next-site.js';

const REFUND = 'Refunded 120 EUR to cus_2 on A-1042, for ann';
const STREAM = { contentType: 'text/event-stream' };

/** Opens a `useChat` page, and asks for something. `sent` has the answers of each request that carried any. */
async function ask(t, route: string, text: string) {
  const page = await visitAs(t, 'ann', route);
  const log = watchLog();
  const sent = [];
  page.on('request', (request) => {
    const parts = request.url().endsWith('/api/chat')
      ? request.postDataJSON().messages.flatMap(({ parts }) => parts)
      : [];
    const answers = parts.filter(({ state }) => state === 'approval-responded').map(({ approval }) => approval);
    if (answers.length) sent.push(answers.map(({ approved, reason }) => reason ?? approved));
  });
  const send = page.getByRole('button', { name: 'Send', exact: true });
  async function say(text: string): Promise<void> {
    await page.getByLabel('Message').fill(text);
    await send.click();
  }
  /** The chat goes on, and by then any repeated request has been seen. */
  async function assertGoesOn(): Promise<void> {
    await say('Hello');
    await page.getByText('You help Ann').waitFor();
    await send.click({ trial: true });
  }
  await page.waitForLoadState('networkidle');
  await say(text);
  await statusOf(page, 'refund', 'pending');
  const statuses = () => page.getByTestId('call-refund').evaluateAll((rows) => rows.map((row) => row.dataset.status));
  return { page, log, sent, say, statuses, assertGoesOn, confirm: page.getByTestId('confirm-tools') };
}

/** Ways in which a confirmation gets no result, and whether the refund has run by then. */
const LOSSES = {
  'the request is dropped': { hasRun: false, lose: (route) => route.abort() },
  'the reply is dropped': { hasRun: true, lose: (route) => route.fetch().then(() => route.abort()) },
  'a gateway ends the reply early': {
    hasRun: true,
    lose: (route) => route.fetch().then(() => route.fulfill({ ...STREAM, body: 'data: {"type":"start"}\n\n' })),
  },
};

describe("The shop's card inside useChat", () => {
  it('offers no edit, and is done only once the result has come', async (t) => {
    const { page, log, sent, confirm, statuses } = await ask(t, '/use-chat', 'Refund it');
    assert.equal(await page.getByTestId('edit-refund').count(), 0);
    assert.deepEqual(await findingsWithCard(page), []);
    const reply = latch();
    await page.route('**/api/chat', (route) => reply.reached.then(() => route.continue()));
    await Promise.all([page.waitForRequest('**/api/chat'), confirm.dblclick()]);
    assert.deepEqual(await statuses(), ['confirmed']);
    reply.open();
    await statusOf(page, 'refund', 'succeeded');
    await page.getByText('Done').first().waitFor();
    await log.first(/^Refunded/);
    assert.deepEqual([sent, log.lines(/^Refunded/)], [[[true]], [REFUND]]);
  });

  it('does not call an answer in prose "Done"', async (t) => {
    const { page, confirm } = await ask(t, '/use-chat', 'Refund it');
    await page.route('**/api/chat', async (route) => {
      const body = (await (await route.fetch()).text()).replace('{"status":"refunded"}', '"The bank said no."');
      await route.fulfill({ ...STREAM, body });
    });
    await confirm.click();
    await page.locator('[part="status"]', { hasText: 'Answered' }).waitFor();
  });

  it('is unknown for an approval with no result in messages that were restored', async (t) => {
    const { page, sent } = await ask(t, '/chat-options?automatic', 'Refund it');
    await page.evaluate(`chat.setMessages(JSON.parse(JSON.stringify(chat.messages)
      .replace('approval-requested', 'approval-responded').replace('"approval":{', '"approval":{"approved":true,')))`);
    await statusOf(page, 'refund', 'unknown');
    assert.deepEqual(sent, []);
  });

  it('holds an answer that is given while the reply still streams', async (t) => {
    const { page, sent, say, confirm, statuses } = await ask(t, '/chat-options?automatic', 'Refund it');
    await page.evaluate(`{
      const { fetch } = window;
      window.fetch = async (...request) => {
        window.fetch = fetch;
        const flush = () => new Promise((resolve) => (window.endReply = resolve));
        return new Response((await fetch(...request)).body.pipeThrough(new TransformStream({ flush })));
      };
    }`);
    await say('Refund it after all');
    await page.waitForFunction('window.endReply');
    await confirm.click();
    await statusOf(page, 'refund', 'confirmed');
    assert.deepEqual(sent, []);
    await page.evaluate('endReply()');
    await page.getByText('Anything else?').waitFor();
    assert.deepEqual([sent, await statuses()], [[[true]], ['declined', 'succeeded']]);
  });
});

const LOSSES_BY_OPTIONS = {
  plain: ['the reply is dropped'],
  automatic: Object.keys(LOSSES),
  throttled: ['a gateway ends the reply early'],
};

for (const [options, losses] of Object.entries(LOSSES_BY_OPTIONS)) {
  describe(`A card inside a useChat with ${options} options`, () => {
    const route = `/chat-options?${options}`;

    it('sends the answers to one step together and once, with the reason for a decline', async (t) => {
      const { page, log, sent, confirm, statuses, assertGoesOn } = await ask(t, route, 'Refund both');
      await confirm.nth(1).waitFor();
      await confirm.first().click();
      await page.evaluate('remount()');
      await statusOf(page, 'refund', 'confirmed');
      assert.deepEqual(sent, []);
      await page.getByRole('button', { name: 'Add a reason' }).click();
      await page.getByLabel('Reason for declining').fill('It was not returned');
      await page.getByTestId('cancel-tools').click();
      await page.getByText('Anything else?').waitFor();
      await assertGoesOn();
      assert.deepEqual(await statuses(), ['succeeded', 'declined']);
      assert.deepEqual([sent, log.lines(/^Refunded/)], [[[true, 'It was not returned']], [REFUND]]);
      const types = await page.evaluate('chat.messages[1].parts.map(({ type }) => type)');
      assert.deepEqual(types, ['step-start', 'tool-refund', 'tool-refund', 'step-start', 'text']);
    });

    it('closes its cards after a newer message, even one whose answer waited for another', async (t) => {
      const { page, log, sent, confirm, statuses, assertGoesOn } = await ask(t, route, 'Refund both');
      await confirm.nth(1).waitFor();
      await confirm.first().click();
      await assertGoesOn();
      assert.deepEqual(await statuses(), ['declined', 'declined']);
      await page.evaluate('remount()');
      await page.getByText('because the conversation moved on').nth(1).waitFor();
      assert.deepEqual([await confirm.count(), sent, log.lines(/^Refunded/)], [0, [], []]);
    });

    for (const when of losses) {
      const { hasRun, lose } = LOSSES[when];
      it(`is unknown, and sends nothing again, when ${when}`, async (t) => {
        const { page, log, sent, confirm, statuses, assertGoesOn } = await ask(t, route, 'Refund it');
        await page.route('**/api/chat', lose, { times: 1 });
        await confirm.click();
        await statusOf(page, 'refund', 'unknown');
        await page.evaluate('remount()');
        await assertGoesOn();
        assert.deepEqual([await statuses(), await confirm.count()], [['unknown'], 0]);
        assert.deepEqual([sent, log.lines(/^Refunded/)], [[[true]], hasRun ? [REFUND] : []]);
      });
    }
  });
}
