// The deployment of the manual: two processes of the built command on one PostgreSQL, behind nginx with TLS.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { after, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { latch } from '../node/assistant/support/fixtures.js';
import { answer, post, readRun, say } from '../node/server/support/wire.js';
import { snippet } from '../support/docs.js';
import { bearer, servedShop } from '../support/served-shop.js';
import { freePort } from '../support/free-port.js';
import { startCluster } from './support/cluster.js';
import { createDatabase } from './support/database.js';

const TURNS = 20;
const [cluster, shop] = await Promise.all([startCluster(), servedShop()]);
after(async () => (await shop.close(), await cluster.stop()));
const DATABASE_URL = await createDatabase(cluster.url);
const rateLimit = { perMinute: TURNS, visitorsPerHour: 4 };
shop.configure({ auth: 'anonymous', database: '${DATABASE_URL}', proxies: 1, rateLimit });
const servers = await Promise.all([shop.start({ DATABASE_URL }), shop.start({ DATABASE_URL })]);

const inFolder = (name) => path.join(shop.folder, name);
const certificate = 'req -x509 -newkey ed25519 -nodes -keyout assistant.key -out assistant.crt -subj /CN=test';
execFileSync('openssl', [...certificate.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], {
  cwd: shop.folder,
  stdio: 'ignore',
});
const host = `127.0.0.1:${await freePort()}`;
const site = snippet('deployment.md', 'Behind nginx', 'nginx')
  .replace(/127\.0\.0\.1:300([01])/g, (_, index) => new URL(servers[index].url).host)
  .replace('listen 443', `listen ${host}`)
  .replaceAll('/etc/ssl/', '');
const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
writeFileSync(
  inFolder('nginx.conf'),
  `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary.join(' ')} ${site} }`,
);
const nginx = spawn('nginx', ['-p', shop.folder, '-c', 'nginx.conf', '-e', 'nginx.log'], {
  env: { PATH: `${process.env.PATH}${path.delimiter}/usr/sbin` },
  stdio: 'ignore',
});
after(() => nginx.kill('SIGKILL'));

/** Sends as the site's own page does. */
async function throughNginx(route, body, more = {}) {
  const headers = { 'content-type': 'application/json', origin: `https://${host}`, ...more };
  const options = { method: body ? 'POST' : 'GET', headers, ca: readFileSync(inFolder('assistant.crt')) };
  const [response] = await once(request(`https://${host}${route}`, options).end(JSON.stringify(body)), 'response');
  return new Response(await buffer(response), { status: response.statusCode, headers: response.headers });
}
while (!(await throughNginx('/health').catch(() => undefined))) {
  assert.equal(nginx.exitCode, null, 'nginx did not start.');
  await sleep(20);
}

const newVisitor = async () => bearer((await (await throughNginx('/agent/visitor', {})).json()).token);
const visitor = await newVisitor();
const send = (body) => throughNginx('/agent', body, visitor);
const sendTo = ({ url }, body, as = visitor) => fetch(post(`${url}/agent`, body, as));
const refunds = () => shop.mcp.log.splice(0).map((line) => line.split(' as ')[0]);

it('knows a visitor on both processes, and runs an approval that both get once', async () => {
  const { interrupts } = await readRun(send({ ...say('a', 'Refund 1'), state: 'x'.repeat(2_000_000) }));
  const runs = await Promise.all([0, 1, 0, 1, 0].map((at) => readRun(sendTo(servers[at], answer('a', interrupts)))));
  assert.deepEqual(new Set(runs.flatMap(({ statuses }) => statuses)), new Set(['succeeded']));
  assert.deepEqual(refunds(), ['refund 1']);
});

it("counts a user's turns on both processes together", async () => {
  const other = await newVisitor();
  const statuses = [];
  for (let turn = 0; turn < TURNS + 2; turn++)
    statuses.push((await sendTo(servers[turn % 2], { runId: 'r' }, other)).status);
  assert.deepEqual(statuses, [...Array(TURNS).fill(400), 429, 429]);
});

it('counts new visitors by the address that nginx saw', async () => {
  const statuses = [];
  for (const claimed of ['192.0.2.1', '192.0.2.2', '192.0.2.3']) {
    statuses.push((await throughNginx('/agent/visitor', {}, { 'x-forwarded-for': claimed })).status);
  }
  assert.deepEqual(statuses, [200, 200, 429]);
  const fromElsewhere = post(`${servers[0].url}/agent/visitor`, {}, { 'x-forwarded-for': '192.0.2.1' });
  assert.equal((await fetch(fromElsewhere)).status, 200);
});

it('finishes a call on a process that stops, while the other takes its new turns', async () => {
  const [started, release] = [latch(), latch()];
  shop.mcp.state.beforeRefund = () => (started.open(), release.reached);
  const deciding = readRun(send(answer('b', (await readRun(send(say('b', 'Refund 2')))).interrupts)));
  await started.reached;
  const busy = await Promise.any(servers.map((server) => server.printed(/decided.*"b"/).then(() => server)));
  const exited = busy.kill();
  await busy.printed(/"stopping"/);
  await readRun(send(say('c', 'Hello')));
  release.open();
  assert.deepEqual([(await deciding).statuses, await exited, refunds()], [['succeeded'], 0, ['refund 2']]);
  await readRun(send(say('c', 'Hello again')));
  servers.splice(servers.indexOf(busy), 1);
});

it('restores a backup, in which a card that has run since cannot run again', async () => {
  const { interrupts } = await readRun(send(say('d', 'Refund 3')));
  await shop.shell(snippet('deployment.md', 'Back up PostgreSQL', 'sh'), { DATABASE_URL });
  await readRun(send(answer('d', interrupts)));
  await servers.pop().kill();

  const restored = { DATABASE_URL: await createDatabase(cluster.url) };
  const printed = await shop.shell(snippet('deployment.md', 'Restore PostgreSQL', 'sh'), restored);
  assert.match(printed, /"conversationId":"d".*"was":"pending"/);
  servers.push(await shop.start(restored));
  assert.deepEqual((await readRun(sendTo(servers[0], answer('d', interrupts)))).statuses, ['unknown']);
  assert.deepEqual(refunds(), ['refund 3']);
  const { conversations } = await (await fetch(`${servers[0].url}/agent/conversations`, { headers: visitor })).json();
  assert.deepEqual(conversations.map(({ id }) => id).sort(), ['a', 'b', 'c', 'd']);
});

it('is unhealthy while the database is down, and recovers', async () => {
  const health = async () => (await fetch(`${servers[0].url}/health`)).status;
  await cluster.restart(async () => assert.equal(await health(), 503));
  assert.equal(await health(), 200);
});
