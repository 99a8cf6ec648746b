// What stands between the page and the agent: sign-in pages, proxies and their events.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, it, type TestContext } from 'node:test';
import { transportId } from '../../../src/transports/options.js';
import { PROTOCOLS } from './support/client.js';
import { SCRIPTS } from './support/frames.js';
import { scripted, streamOf } from './support/network.js';

const page = (body: string): string => `<!doctype html><html><body>${' '.repeat(9000)}${body}</body></html>`;

async function listen(test: TestContext, listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  test.after(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

for (const protocol of PROTOCOLS) {
  const { asks, says, succeeds } = SCRIPTS[protocol];

  describe(`a redirected decision in ${protocol}`, () => {
    const cases: [redirect: number, to: string, status: number, body: string, code?: string, refused?: boolean][] = [
      [302, '/users/sign_in?next=/', 200, page('Continue with SSO'), 'httpSignIn', true],
      [307, '/login', 405, '', 'httpSignIn', true],
      [302, '/anmelden', 200, page('<input name="p" type="password">'), 'httpSignIn', true],
      [303, '/thanks', 200, page('Thank you'), 'httpRedirected', false],
      [303, '/gone', 405, '', 'httpFailed', false],
      [307, '/moved', 200, succeeds()],
    ];
    for (const [redirect, to, status, body, code, refused] of cases) {
      it(`${redirect} to ${to} gives ${code ?? 'the result'}`, async (test) => {
        const endpoint = await listen(test, ({ url }, response) => {
          if (url === to) response.writeHead(status).end(body);
          else response.writeHead(redirect, { location: to }).end();
        });
        const { client, network } = scripted(test, protocol, { endpoint });
        network.next(streamOf([asks('{}')]));
        await client.send('Pay');
        network.nextRead(Response.json({ id: 'session' }));
        const { error, statuses } = await client.decide([true]);
        assert.deepEqual([error?.note.code, error?.refused, statuses], [code, refused, code ? [] : ['succeeded']]);
      });
    }
  });

  if (protocol === 'emissary') continue;

  describe(`named events in ${protocol}`, () => {
    it('passes over pings, and reads frames that have a name', async (test) => {
      const { client, network } = scripted(test, protocol);
      const named = says('Hi').replaceAll('data:', 'event: chunk\ndata:');
      network.next(streamOf([`event: ping\ndata: 2030-01-01 12:00\n\n${named}event: heartbeat\ndata: 1`]));
      const { error, texts } = await client.send('Hi');
      assert.deepEqual([error, texts], [undefined, ['Hi']]);
    });

    for (const data of ['Quota used up\n\n', 'Quota used up', '{"message": "Quota used up"}\n\n']) {
      it(`shows the error ${JSON.stringify(data)}`, async (test) => {
        const { client, network } = scripted(test, protocol);
        network.next(streamOf([`${says('Hi')}event: error\ndata: ${data}`]));
        const { error, texts } = await client.send('Hi');
        assert.deepEqual([error?.message, texts], ['The assistant reported an error: Quota used up', ['Hi']]);
      });
    }
  });
}

describe("an error from this package's server", () => {
  it('says once that the person is signed out, and keeps the code that the server gave', async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    network.next(Response.json({ error: 'You are not signed in.', code: 'serverNoUser' }, { status: 401 }));
    assert.deepEqual((await client.send('Hi')).error!.note, {
      message: 'You are not signed in, or your session has ended (HTTP 401).',
      code: 'httpUnauthorized',
      values: { status: 401, detail: '', serverCode: 'serverNoUser' },
    });
  });
});

describe("a transport's id", () => {
  it('differs by protocol, address and user, and not by a closing slash', () => {
    const id = transportId('adk', { endpoint: '/a' });
    assert.equal(transportId('adk', { endpoint: ' /a/', userId: '' }), id);
    assert.notEqual(transportId('ag-ui', { endpoint: '/a' }), id);
    assert.notEqual(transportId('adk', { endpoint: '/b' }), id);
    assert.notEqual(transportId('adk', { endpoint: '/a', userId: 'ann' }), id);
  });
});
