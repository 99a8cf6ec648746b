// What docs/backends/ai-sdk.md warns of: the browser's own resend, which no page can stop.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, it } from 'node:test';
import { ask, stage, transfer } from './stage.js';

const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };

describe('a stock AI SDK server', () => {
  const { open, expect, endpoint } = stage('ai-sdk-signed');

  it('runs a call twice where a kept-alive connection drops after the approval has arrived', async (test) => {
    let approvals = 0;
    const proxy = createServer(async (request, response) => {
      const body = Buffer.concat(await request.toArray()).toString();
      const answer = body && (await (await fetch(endpoint(), { method: 'POST', body })).text());
      if (body.includes('"approved":true') && ++approvals === 1) request.socket.destroy();
      else response.writeHead(200, CORS).end(answer);
    }).listen(0, '127.0.0.1');
    test.after(() => proxy.close().closeAllConnections());
    await once(proxy, 'listening');

    const { page, posts } = await open(test, { endpoint: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` });
    await ask(page, 'Transfer $200 to Bob');
    await page.getByTestId('confirm-tools').click();
    await expect(page, { transfer_funds: 'succeeded' }, [transfer(200, 'Bob'), transfer(200, 'Bob')]);
    assert.equal(posts.length, 2, 'the page sent its decision once');
  });
});
