import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { it, type TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { toNodeHandler } from '../../src/server.js';
import { latch, pay } from '../node/assistant/support/fixtures.js';
import { bank } from '../node/server/support/bank.js';
import { serve } from '../node/server/support/serve.js';
import { answer, post, readRun, say, type Wire } from '../node/server/support/wire.js';
import { freePort } from '../support/free-port.js';
import { snippet } from '../support/docs.js';

const UPSTREAM = 'http://127.0.0.1:3000';

/** Puts a real nginx before a handler, and gives a function that posts as a page of that site does on plain HTTP. */
async function behindNginx(t: TestContext, location: string, { handler }: ReturnType<typeof bank>) {
  const upstream = await serve(toNodeHandler(handler));
  t.after(upstream.close);
  const folder = mkdtempSync(path.join(tmpdir(), 'ledger-nginx-'));
  const host = `127.0.0.1:${await freePort()}`;
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  assert.ok(location.includes(UPSTREAM));
  writeFileSync(
    path.join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
     http { access_log off; ${temporary.join(' ')} server { listen ${host}; ${location.replace(UPSTREAM, upstream.url)} } }`,
  );
  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    env: { PATH: `${process.env.PATH}${path.delimiter}/usr/sbin` },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  await once(nginx, 'spawn');
  const exited = once(nginx, 'exit');
  t.after(async () => (nginx.kill('SIGKILL'), await exited, rmSync(folder, { recursive: true })));

  const origin = `http://${host}`;
  while (!(await fetch(origin, { method: 'OPTIONS' }).catch(() => undefined))) {
    assert.equal(nginx.exitCode, null, 'nginx did not start.');
    await sleep(20);
  }
  return (body: Wire, from = origin) => fetch(post(`${origin}/api/agent`, body, { origin: from }));
}

it("names the header to pass on, behind nginx's defaults", async (t) => {
  const send = await behindNginx(t, `location / { proxy_pass ${UPSTREAM}; }`, bank());
  const response = await send(say('t', 'hi'));
  assert.equal(response.status, 403);
  assert.match(((await response.json()) as Wire).error, /pass on the Host header/);
});

it('streams, takes a large request and refuses other origins, behind the configuration of the docs', async (t) => {
  const release = latch();
  const send = await behindNginx(
    t,
    snippet('server.md', 'Behind a proxy', 'nginx'),
    bank({ tool: { handler: () => release.reached } }),
  );
  const { interrupts } = await readRun(send({ ...say('t', pay(200)), state: 'x'.repeat(2_000_000) }));

  const response = await send(answer('t', interrupts));
  assert.match(response.headers.get('tool-confirmation-owner')!, /^[\da-f]{64}$/);
  let text = '';
  for await (const piece of response.body!.pipeThrough(new TextDecoderStream())) {
    // The handler ends only once its start has come through.
    if ((text += piece).includes('"running"')) release.open();
  }
  assert.match(text, /"succeeded"/);
  assert.equal((await send(say('t', 'hi'), 'http://other.example')).status, 403);
});
