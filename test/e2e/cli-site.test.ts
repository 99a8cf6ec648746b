// One server and one database go through these tests, so they run in order.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import { latch } from '../node/assistant/support/fixtures.js';
import { serve } from '../node/server/support/serve.js';
import { answer, post, readRun, say as message } from '../node/server/support/wire.js';
import { snippet } from '../support/docs.js';
import { bearer, SECRET, servedShop, tokenFor } from '../support/served-shop.js';
import { axeFindings, idle, launch, say, statusOf, visit } from './support/browser.js';

const TURNS = 4;
const shop = await servedShop();
const browser = await launch();
let server;
// To a browser, localhost and 127.0.0.1 are two sites.
const host = await serve((_, response) => {
  const html = snippet('sign-in.md', 'Anonymous visitors', 'html').replaceAll('https://assistant.example', server.url);
  response.setHeader('content-type', 'text/html').end(html);
});
const hostUrl = host.url.replace('127.0.0.1', 'localhost');
after(() => Promise.all([browser.close(), host.close(), shop.close()]));

const get = (route, headers) => fetch(server.url + route, { headers });
const as = async (sub) => {
  const headers = bearer(await tokenFor({ sub }));
  return (body, route = '/agent') => fetch(post(server.url + route, body, headers));
};
const refunds = () => shop.mcp.log.splice(0);

async function confirm(page) {
  await page.getByTestId('confirm-tools').click();
  await statusOf(page, 'orders.refund', 'succeeded');
  await idle(page);
}

describe('with a secret', () => {
  before(async () => {
    const approval = { by: 'manager', when: { properties: { amount: { exclusiveMinimum: 500 } } } };
    const tools = { 'orders.refund': { approval } };
    shop.configure({ tools, allowedOrigins: [hostUrl], rateLimit: { perMinute: TURNS } });
    server = await shop.start();
  });

  it('answers 401 without a good token, in a way that an allowed origin can read', async () => {
    const expired = bearer(await tokenFor({ sub: 'ann', exp: 1 }));
    for (const headers of [{}, expired, bearer(await tokenFor({ sub: 'ann' }, 'x'.repeat(32)))]) {
      const response = await fetch(post(`${server.url}/agent`, message('t', 'Hi'), { ...headers, origin: hostUrl }));
      assert.deepEqual([response.status, response.headers.get('access-control-allow-origin')], [401, hostUrl]);
    }
    assert.equal((await get('/agent/conversations')).status, 401);
    assert.equal((await fetch(post(`${server.url}/agent/visitor`, {}))).status, 401);
    assert.match((await get('/user', expired)).headers.get('www-authenticate'), /has expired/);
  });

  it("takes the token of the manual's route", async () => {
    const code = `${snippet('sign-in.md', 'Tokens from your site', 'js')}
      console.log(await tokenFor({ id: 'ann', name: 'Ann', roles: ['manager'] }));`;
    const token = execFileSync(process.execPath, ['--input-type=module'], {
      input: code,
      env: { TOKEN_SECRET: SECRET },
    });
    const user = await (await get('/user', bearer(String(token).trim()))).json();
    assert.deepEqual(user, { id: 'ann', name: 'Ann', roles: ['manager'] });
  });

  it('lets any origin load the widget, and cache for good only what has a hash in its name', async () => {
    const names = readdirSync('dist/browser');
    const hashed = names.find((name) => /^validation-/.test(name));
    assert.match((await get(`/widget/${hashed}`)).headers.get('cache-control'), /immutable/);
    for (const name of ['assistant-chat.js', 'tool-confirmation.js', 'placeholder.css']) {
      const { headers } = await get(`/widget/${name}`);
      const seen = ['cache-control', 'access-control-allow-origin', 'content-encoding'].map((key) => headers.get(key));
      assert.deepEqual(seen, ['no-cache', '*', 'gzip']);
      assert.equal((await get(`/widget/${name}`, { 'if-none-match': headers.get('etag') })).status, 304);
    }
    for (const route of ['/widget/..%2F..%2Fpackage.json', '/widget/', '/agents']) {
      assert.equal((await get(route)).status, 404);
    }
  });

  it('signs in by a link, which leaves the address, survives a reload and gives way to the next link', async (t) => {
    const linkFor = async (user) => /http\S+/.exec(await shop.run('token', '--user', user, '--url', server.url))[0];
    const page = await visit(t, browser, server.url);
    const sent = [];
    page.on('request', (request) => sent.push(request.url(), request.headers().referer));
    await page.getByRole('heading', { name: 'You are not signed in' }).waitFor();

    await page.goto(await linkFor('ann'));
    await say(page, 'Refund 20');
    await page.getByTestId('confirm-tools').waitFor();
    assert.equal(page.url(), `${server.url}/`);
    await page.reload();
    await confirm(page);
    assert.deepEqual(refunds(), ['refund 20 as ann']);
    assert.doesNotMatch(sent.join().replace(/#token=[\w.-]+/, '') + server.output(), /eyJ/);

    await page.goto(`${server.url}/#token=${await tokenFor({ sub: 'bob', name: '<b>Bob</b>' })}`);
    await page.getByText('<b>Bob</b>').waitFor();
    await idle(page);
    assert.equal(await page.getByTestId('message-user').count(), 0);
    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.getByRole('heading', { name: 'You are not signed in' }).waitFor();
    await page.goto(`${server.url}/inbox`);
    await page.locator('#signed-out').getByText('To see what waits for your approval').waitFor();
    await page.goto(`${server.url}/inbox#token=${await tokenFor({ sub: 'bob', exp: 1 })}`);
    await page.getByRole('heading', { name: 'has expired' }).waitFor();
  });

  it("runs a call as its asker, once a manager has approved it through the inbox's link", async (t) => {
    const send = await as('hal');
    await readRun(send(answer('m', (await readRun(send(message('m', 'Refund 600')))).interrupts)));
    const links = await shop.run('token', '--user', 'max', '--role', 'manager', '--url', server.url);
    const page = await visit(t, browser, /Inbox: (\S+)/.exec(links)[1]);
    await page.getByTestId('asked-by').getByText('hal').waitFor();
    assert.deepEqual([refunds(), await axeFindings(page)], [[], []]);
    await page.getByTestId('confirm-tools').click();
    await server.printed(/"call-ended","user":"hal"/);
    assert.deepEqual(refunds(), ['refund 600 as hal']);
  });

  it('limits the turns of each user, and still lets them poll and cancel', async () => {
    const send = await as('cy');
    const status = { threadId: 't', statusOf: [] };
    for (let turn = 0; turn < TURNS; turn++) {
      await readRun(send(message('t', 'Hi')));
      for (let look = 0; look < 5; look++) assert.equal((await send(status)).status, 200);
    }
    for (const route of ['/agent', '/agent/cancel']) {
      const response = await send({ ...message('t', 'Hi'), statusOf: [] }, route);
      assert.equal(response.status, 429);
      assert.match(response.headers.get('retry-after'), /^[1-9]\d?$/);
    }
    assert.equal((await send(status)).status, 200);
    assert.equal((await send({ threadId: 't', withdraw: 'none' })).status, 200);
    assert.equal((await send({ threadId: 't' }, '/agent/cancel')).status, 204);
    await readRun((await as('di'))(message('u', 'Hi')));
  });

  it('says when the limit lifts, and leaves the card open', async (t) => {
    const page = await visit(t, browser, `${server.url}/#token=${await tokenFor({ sub: 'ed' })}`);
    await say(page, 'Refund 30');
    await page.getByTestId('confirm-tools').waitFor();
    // Another device spends the turns, with the same headers.
    const spend = await as('ed');
    while ((await spend({ runId: 'r' })).status !== 429);
    await page.getByTestId('confirm-tools').click();
    await page
      .getByText(/Too many requests.*You can go on at \d/)
      .first()
      .waitFor();
    await statusOf(page, 'orders.refund', 'pending');
    await page.getByTestId('confirm-tools').click({ trial: true });
    assert.deepEqual(refunds(), []);
  });

  it('logs events and errors as JSON, with no arguments or text', async () => {
    const send = await as('flo');
    await readRun(send(answer('l', (await readRun(send(message('l', 'Refund 87 PRIVATE')))).interrupts)));
    await readRun(send(message('l', 'Fail PRIVATE')));
    await server.printed(/"type":"error","user":"flo"/);
    const types = server.lines().flatMap(({ user, type }) => (user === 'flo' && type !== 'turn-ended' ? type : []));
    assert.deepEqual(types, ['call-proposed', 'call-decided', 'call-ended', 'error']);
    assert.doesNotMatch(server.output(), /PRIVATE|amount|Refunded|model is down/);
    assert.deepEqual(refunds(), ['refund 87 as flo']);
  });

  it('lets a running call finish on SIGTERM, and takes no new turn meanwhile', async () => {
    const [started, release] = [latch(), latch()];
    shop.mcp.state.beforeRefund = () => (started.open(), release.reached);
    const send = await as('gil');
    const deciding = readRun(send(answer('s', (await readRun(send(message('s', 'Refund 5')))).interrupts)));
    await started.reached;
    assert.equal((await get('/health')).status, 200);
    const exited = server.kill();
    await server.printed(/"stopping"/);
    assert.deepEqual([(await get('/health')).status, (await send(message('n', 'Hi'))).status], [503, 503]);
    release.open();
    assert.deepEqual([(await deciding).statuses, await exited], [['succeeded'], 0]);
    assert.deepEqual(refunds(), ['refund 5 as gil']);
  });
});

describe('with anonymous visitors', () => {
  before(async () => {
    const tools = { 'orders.refund': { remember: true } };
    shop.configure({ auth: 'anonymous', tools, allowedOrigins: [hostUrl], rateLimit: { visitorsPerHour: 4 } });
    server = await shop.start();
  });

  it("keeps a visitor's waiting card on another site, with no cookie, through a restart", async (t) => {
    const page = await visit(t, browser, hostUrl);
    await say(page, 'Refund 40');
    await page.getByTestId('confirm-tools').waitFor();

    await server.kill();
    server = await shop.start({ PORT: new URL(server.url).port });

    const tab = await page.context().newPage();
    await page.close();
    await tab.goto(hostUrl);
    await confirm(tab);
    assert.match(refunds().join(), /^refund 40 as visitor-[\da-f]{32}$/);
    assert.deepEqual(await tab.context().cookies(), []);
  });

  it("restores the manual's backup, with its visitors and without its open cards and grants", async () => {
    const visitor = bearer((await (await fetch(post(`${server.url}/agent/visitor`, {}))).json()).token);
    const send = (body) => readRun(fetch(post(`${server.url}/agent`, body, visitor)));
    const { interrupts } = await send(message('r', 'Refund 50'));
    await send(answer('g', (await send(message('g', 'Refund 1'))).interrupts, { approved: true, remember: true }));
    await send(message('g', 'Refund 2'));
    assert.equal(refunds().length, 2);
    await server.kill();
    await shop.shell(snippet('deployment.md', 'Back up PGlite', 'sh'));
    rmSync(path.join(shop.folder, 'data/base'), { recursive: true });
    await shop.shell(snippet('deployment.md', 'Restore PGlite', 'sh'));
    server = await shop.start();
    assert.deepEqual([(await send(answer('r', interrupts))).statuses, refunds()], [['unknown'], []]);
    assert.deepEqual([(await send(message('g', 'Refund 3'))).interrupts.length, refunds()], [1, []]);
  });

  it('gives the next visitor a chat of their own', async (t) => {
    const page = await visit(t, browser, server.url);
    await say(page, 'Hello');
    await page.getByTestId('message-assistant').getByText('How can I help?').waitFor();
    assert.equal(await page.getByTestId('message-user').count(), 1);
  });

  it('gives no id to a page whose own name leads to this machine', async () => {
    const headers = { host: 'other.example', origin: 'http://other.example' };
    const [response] = await once(
      httpRequest(`${server.url}/agent/visitor`, { method: 'POST', headers }).end(),
      'response',
    );
    assert.equal(response.resume().statusCode, 403);
  });

  it('limits the ids of one client, whatever address it claims', async (t) => {
    const ask = (claimed) => fetch(post(`${server.url}/agent/visitor`, {}, { 'x-forwarded-for': claimed }));
    assert.deepEqual([(await ask('192.0.2.1')).status, (await ask('192.0.2.2')).status], [200, 429]);
    assert.equal((await get('/user', bearer(await tokenFor({ sub: 'ann' })))).status, 401);
    const page = await visit(t, browser, hostUrl);
    await say(page, 'Hello');
    await page
      .getByText(/Too many requests.*You can go on at \d/)
      .first()
      .waitFor();
  });
});
