// The code that hides a typed secret loads when one is first sent. The backend here is scripted frames.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { agUiCall, agUiPause, INTERRUPT, SCRIPTS } from '../../node/transports/support/frames.js';
import { sse } from '../../node/transports/support/network.js';
import { idle, launch, say, statusOf, visit } from '../support/browser.js';
import { startSite, pageWith } from '../support/site.js';

let browser, site;
before(async () => {
  browser = await launch();
  site = await startSite();
});
after(() => Promise.all([browser.close(), site.close()]));

const confirmation = {
  payload: { pin: '' },
  schema: { type: 'object', properties: { pin: { type: 'string', format: 'password' } } },
};

test('a secret is not sent until its echo can be hidden, and is then neither shown nor stored', async (t) => {
  const page = await visit(t, browser, site.add(pageWith('<assistant-chat endpoint="/agent"></assistant-chat>')));
  const replies = [
    sse(...agUiCall('{}'), agUiPause({ ...INTERRUPT, metadata: { confirmation } })),
    SCRIPTS['ag-ui'].answers({ error: 'bad pin hunter22' }),
  ];
  const sent = [];
  await page.route('**/agent', (route) => {
    sent.push(route.request().postData());
    return route.fulfill({ contentType: 'text/event-stream', body: replies.shift() });
  });
  await page.route('**/echoes-*.js*', (route) => route.abort(), { times: 1 });
  const confirm = () => page.getByTestId('confirm-tools').and(page.locator(':enabled')).click();

  await say(page, 'Pay');
  await page.getByTestId('edit-pay').click();
  await page.getByTestId('field-pay-pin').fill('hunter22');
  await confirm();
  await page.getByTestId('error').waitFor();
  await statusOf(page, 'pay', 'pending');
  assert.equal(sent.length, 1);

  await confirm();
  await statusOf(page, 'pay', 'failed');
  await idle(page);
  assert.match(sent[1], /hunter22/);
  await page.getByText('bad pin ••••••••').first().waitFor();
  const stored = await page.evaluate(() => JSON.stringify(sessionStorage));
  assert.match(stored, /bad pin/);
  assert.doesNotMatch(stored, /hunter22/);
});
