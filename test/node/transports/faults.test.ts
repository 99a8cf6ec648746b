// Broken networks and broken streams, in every protocol.
import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { MAX_BYTES } from '../../../src/model/request/limits.js';
import { PROTOCOLS } from './support/client.js';
import { SCRIPTS } from './support/frames.js';
import { scripted, sse, streamOf } from './support/network.js';

const PAGE = '<!DOCTYPE html><html><body><h1>Sign in</h1></body></html>';

const STATUSES: [status: number, body: string, refused: boolean, message: RegExp][] = [
  [400, '{"error": {"message": "Bad model"}}', true, /refused the request \(HTTP 400\)\. Bad model$/],
  [401, '', true, /not signed in.*401\)\.$/],
  [403, '{"detail": "Staff only"}', true, /permission \(HTTP 403\)\. Staff only$/],
  [404, '{"error": "No route"}', true, /not found.*404\)\. No route$/],
  [429, 'Slow down', true, /Too many requests.*Slow down$/],
  [408, '', false, /HTTP 408/],
  [409, '', false, /HTTP 409/],
  [502, PAGE, false, /HTTP 502\)\. It sent an HTML page/],
  [503, 'x'.repeat(5000), false, /HTTP 503\)\. x{1000}…$/],
  [200, PAGE, false, /HTML page/],
  [200, '', false, /no answer/],
];

for (const protocol of PROTOCOLS) {
  const { says, asks, succeeds, answers } = SCRIPTS[protocol];

  async function pending(test: TestContext, args = '{"amount": 200}', options = {}) {
    const { client, network } = scripted(test, protocol, options);
    network.next(streamOf([asks(args)]));
    await client.send('Pay');
    return { client, network };
  }

  describe(`faults in ${protocol}`, () => {
    for (const [status, body, refused, message] of STATUSES) {
      it(`names the cause of a ${status} with ${body.slice(0, 15) || 'no body'}, and does not retry`, async (test) => {
        const { client, network } = await pending(test);
        network.next(new Response(body, { status }));
        const { error, events } = await client.decide([true]);
        assert.match(error!.message, message);
        assert.deepEqual([error!.refused, events, network.sent.length], [refused, [], 2]);
      });
    }

    it('does not take a network or CORS failure for a refusal', async (test) => {
      const { client, network } = await pending(test);
      network.next(() => Promise.reject(new TypeError('Failed to fetch')));
      const { error } = await client.decide([true]);
      assert.match(error!.message, /could not be reached.*CORS/);
      assert.equal(error!.refused, false);
    });

    it('reports no result from a stream that is cut at any byte before it', async (test) => {
      const { client, network } = await pending(test);
      const whole = succeeds();
      for (let length = 0; length < whole.indexOf('paid'); length++) {
        network.next(streamOf([whole.slice(0, length), ...(protocol === 'emissary' ? [new Error('reset')] : [])]));
        const { error, statuses } = await client.decide([true]);
        assert.deepEqual([error?.refused, statuses], [false, []]);
      }
    });

    it('keeps all 19 digits of an id when its sibling is edited', async (test) => {
      const { client, network } = await pending(test, '{"id": 2512292042121000001, "n": 1}', { acceptsEdits: true });
      const { config } = client.request.calls[0]!;
      assert.deepEqual(config, { id: 2512292042121000001n, n: 1 });
      if (protocol === 'adk') return;
      network.next(streamOf([succeeds()]));
      await client.decide([{ config: { ...config, n: 2 } }]);
      assert.ok(String(network.last.init.body).includes('{"id":2512292042121000001,"n":2}'));
    });

    it('keeps a key named __proto__ as data', async (test) => {
      const { client } = await pending(test, '{"__proto__": {"admin": true}}');
      assert.deepEqual(Object.entries(client.request.calls[0]!.config!), [['__proto__', { admin: true }]]);
    });

    it('makes one request of a call that arrives three times', async (test) => {
      const { client, network } = scripted(test, protocol);
      network.next(streamOf([asks('{"amount": 200}', 3)]));
      assert.equal((await client.send('Pay')).of('request').length, 1);
      assert.deepEqual(
        client.request.calls.map(({ config }) => config),
        [{ amount: 200 }],
      );
      network.next(streamOf([succeeds(3)]));
      assert.deepEqual(client.statusesOf(await client.decide([true])), ['succeeded']);
      assert.equal(String(network.last.init.body).match(/"(approved|confirmed)":true|tools_to_use/g)?.length, 1);
    });

    it('can decline a request that is nested too deeply to show', async (test) => {
      const { client, network } = await pending(test, `${'{"a":'.repeat(70)}1${'}'.repeat(70)}`);
      assert.equal(client.request.problem?.code, 'tooDeep');
      network.next(streamOf([says('Fine')]));
      assert.equal((await client.decide([], 'declined')).error, undefined);
      if (protocol !== 'emissary') assert.match(String(network.last.init.body), /"(approved|confirmed)":false/);
    });

    it('reads a frame just under 8 MiB, and stops reading one over it', async (test) => {
      const { client, network } = await pending(test, `{"text": "${'x'.repeat(MAX_BYTES - 1000)}"}`);
      assert.equal(client.request.problem, undefined);

      let reads = 0;
      const opening = protocol === 'emissary' ? 'TOOL_CONFIRMATION: "' : 'data: "';
      client.state = protocol === 'adk' ? client.state : undefined;
      network.next(streamOf([opening, ...Array<string>(1000).fill('x'.repeat(2 ** 20))]));
      const { error } = await client.send('Hi', { keepAlive: () => reads++ });
      assert.match(error!.message, /larger than the limit of 8 MiB/);
      assert.ok(reads < 15);
    });

    it('makes the headers anew for each request, and never saves them', async (test) => {
      let count = 0;
      const headers = () => Promise.resolve({ Authorization: `Bearer secret-${++count}`, 'X-Absent': undefined });
      const { client, network } = await pending(test, '{}', { headers, credentials: 'include' });
      network.next(streamOf([succeeds()]));
      await client.decide([true]);
      const sent = network.sent.map(({ init }) => new Headers(init.headers));
      assert.deepEqual(
        sent.map((each) => [each.get('authorization'), each.get('x-absent')]),
        [1, count].map((n) => [`Bearer secret-${n}`, null]),
      );
      assert.ok(count > 1);
      assert.equal(network.last.init.credentials, 'include');
      assert.doesNotMatch(JSON.stringify(client.state), /secret-/);
    });

    it('refuses, and sends nothing, when it is not set up', async (test) => {
      const { client, network } = await pending(test);
      const cases: [object, RegExp][] = [
        [{ headers: () => Promise.reject(new Error('No token')) }, /headers could not be made\. No token/],
        [{ headers: { Authorization: 'secret\nline' } }, /^(?!.*secret).*"Authorization"/s],
        [{ endpoint: ' ' }, /endpoint is missing/],
      ];
      for (const [options, message] of cases) {
        Object.assign(client.options, options);
        const { error } = await client.decide([true]);
        assert.match(error!.message, message);
        assert.deepEqual([error!.refused, network.sent.length], [true, 1]);
      }
    });

    it('stops at its signal, and lets go of the stream', async (test) => {
      const { client, network } = scripted(test, protocol);
      const controller = new AbortController();
      let cancelled = false;
      const pull = (stream: ReadableStreamDefaultController): void => stream.enqueue(Buffer.from(': wait\n\n'));
      network.next(new Response(new ReadableStream({ pull, cancel: () => void (cancelled = true) })));
      let reads = 0;
      const keepAlive = (): void => void (++reads === 5 && controller.abort());
      const { error } = await client.send('Hi', { signal: controller.signal, keepAlive });
      assert.deepEqual([error?.name, cancelled, network.last.init.signal], ['AbortError', true, controller.signal]);
    });

    if (protocol === 'emissary') return;

    it('ignores unknown events, comments and a missing last line', async (test) => {
      const { client, network } = scripted(test, protocol);
      const noise = `\ufeff: hello\n\nevent: ping\ndata:\n\n${sse({ type: 'NEW-kind', extra: [1] }, {})}`;
      network.next(streamOf([(noise + says('Hi')).replaceAll('\n', '\r\n').trimEnd()]));
      const { error, texts } = await client.send('Hi');
      assert.deepEqual([error, texts], [undefined, ['Hi']]);
    });

    it('names a malformed frame, and keeps what came before it', async (test) => {
      const { client, network } = scripted(test, protocol);
      const missingField = {
        adk: { content: { parts: [{ functionCall: { id: 'a' } }] } },
        'ai-sdk': { type: 'tool-input-start', toolCallId: 'a' },
        'ag-ui': { type: 'TOOL_CALL_START', toolCallId: 'a' },
      }[protocol];
      const cases: [unknown, RegExp][] = [
        ['{"a": nope}', /not valid JSON: unexpected "n" at line 1, column 7/],
        ['{"a": 1, "a": 2}', /gives "a" twice/],
        ['42', /An event from the server is not valid/],
        [missingField, /malformed \S+ event: \w*name must be text/i],
      ];
      for (const [frame, message] of cases) {
        network.next(streamOf([says('Hi') + sse(frame)]));
        const { error, texts } = await client.send('Hi');
        assert.match(error!.message, message);
        assert.deepEqual(texts, ['Hi']);
      }
    });

    it("fails on a stream that closes before the protocol's end", async (test) => {
      const { client, network } = scripted(test, protocol);
      network.next(streamOf([`${says('Hi').split('\n')[0]}\n\n`]));
      const { error, texts } = await client.send('Hi');
      assert.deepEqual([error?.note.code, texts], ['streamCut', ['Hi']]);
    });

    it('can send a decision again after a run that ended without its result', async (test) => {
      const { client, network } = await pending(test);
      network.next(streamOf([says('Hm')]));
      assert.deepEqual((await client.decide([true])).statuses, []);
      network.next(streamOf([succeeds()]));
      assert.deepEqual(client.statusesOf(await client.decide([true])), ['succeeded']);
    });

    it('reports a success that follows a decline', async (test) => {
      const { client, network } = await pending(test);
      network.next(streamOf([answers({ ok: true })]));
      assert.deepEqual(client.statusesOf(await client.decide([false], 'declined')), ['succeeded']);
    });

    it('joins the deltas of a read, and saves no more for a long text than for a short one', async (test) => {
      const { client, network } = scripted(test, protocol);
      const [delta, ...ending] = says('x').split(/(?<=\n\n)/);
      const costs = [];
      for (const count of [1, 20_000]) {
        let saves = 0;
        network.next(streamOf([delta!.repeat(count), ...ending]));
        const { events } = await client.send('Hi', { saveState: () => saves++ });
        costs.push([saves, events.length]);
      }
      assert.deepEqual(costs[1], costs[0]);
    });
  });
}
