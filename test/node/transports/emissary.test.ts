import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { startBackend, type Backend } from '../../backends/start.js';
import { Client } from './support/client.js';
import { SCRIPTS } from './support/frames.js';
import { Network, scripted, streamOf } from './support/network.js';

describe('Emissary, on a server', () => {
  let backend: Backend;
  before(async () => void (backend = await startBackend('emissary')));
  after(() => backend.stop());

  it('posts the original question again with the chosen tools, and posts no decline', async (test) => {
    const network = new Network(test);
    const client = new Client({ ...backend, assistantId: 'search', userEmail: 'user@example.com' });
    await client.send('Search for Python tutorials', { context: { page: 1 } });
    assert.equal(client.request.message, "I'll search for that information");
    await client.decide([false, false], 'declined');
    await client.decide([false, true]);
    assert.equal(network.sent.length, 2);
    assert.deepEqual(network.last.body, {
      question: 'Search for Python tutorials',
      context: { page: 1 },
      tools_to_use: ['ai-search'],
      tool_configs: { 'ai-search': { datastore_id: 'docs' } },
      assistant_id: 'search',
      user_email: 'user@example.com',
    });
  });

  const errors = {
    'advanced-search': "Tool 'advanced-search' not available. Available tools: google-search, ai-search, file-browser.",
    'file-browser': "Tool 'file-browser' requires 'bucketUrl' configuration",
    'admin-tools': "User does not have permission for tool 'admin-tools'",
  };
  for (const [tool, message] of Object.entries(errors)) {
    it(`takes the error for ${tool} as a refusal, under an HTTP 200 too`, async (test) => {
      const client = new Client({ ...backend, assistantId: 'search' });
      await client.send(`Use ${tool}`);
      const first = await client.decide([true]);
      new Network(test).next(async (_, forward) => Response.json(await (await forward()).json()));
      for (const { error } of [first, await client.decide([true])]) {
        assert.deepEqual([error?.message, error?.refused], [message, true]);
      }
    });
  }

  it('hides a marker that is split across chunks, and claims no result after streamed text', async () => {
    const client = new Client({ ...backend, assistantId: 'bank-stream' });
    assert.deepEqual((await client.send('Transfer $200 to Bob')).texts, ['Working on it. ']);
    assert.deepEqual((await client.decide([true])).statuses, ['confirmed']);
  });
});

describe('the Emissary transport', () => {
  const MARKED = 'TOOL_CONFIRMATION: {"message": "a } \\" b", "tools": ["pay"]}';
  const answers: [answer: string, shown: string, asks: boolean][] = [
    ['Ends with TOOL_CONF', 'Ends with TOOL_CONF', false],
    ['{braces} and <b>tags</b>', '{braces} and <b>tags</b>', false],
    [`Before ${MARKED} after`, 'Before  after', true],
    [`TOOL_${MARKED} ${MARKED}`, 'TOOL_', true],
    ['**TOOL_CONFIRMATION:**\n```json\n{"tools": ["pay"]}\n```', '**', true],
  ];
  for (const [answer, shown, asks] of answers) {
    it(`reads ${JSON.stringify(answer)} alike as text and as JSON`, async (test) => {
      const { client, network } = scripted(test, 'emissary');
      const json = JSON.stringify({ answer });
      for (const response of [streamOf([...answer], 'text/html'), Response.json({ answer }), streamOf([...json])]) {
        network.next(response);
        const reply = await client.send('Go');
        assert.deepEqual([reply.error, reply.texts, reply.of('request').length], [undefined, [shown], Number(asks)]);
      }
    });
  }

  const malformed: [json: string, message: RegExp][] = [
    ['{"tools": [{"name": "pay", "risk": "low"}]}', /not a list of distinct names/],
    ['{"tools": ["pay", "pay"]}', /not a list of distinct names/],
    ['{"tools": ["pay"', /confirmation request is not valid JSON: it ends too early/],
  ];
  for (const [json, message] of malformed) {
    it(`makes no card of ${json}`, async (test) => {
      const { client, network } = scripted(test, 'emissary');
      network.next(Response.json({ answer: `Hi TOOL_CONFIRMATION:${json}` }));
      const reply = await client.send('Go');
      assert.match(reply.error!.message, message);
      assert.deepEqual([reply.texts, client.request], [['Hi '], undefined]);
    });
  }

  it('lets the marker set no card, id or expiry', async (test) => {
    const { client, network } = scripted(test, 'emissary');
    network.next(streamOf(['TOOL_CONFIRMATION:{"tools":["pay"],"id":"x","ui":{"type":"card"},"expiresAt":"never"}']));
    await client.send('Go');
    const { id, ...rest } = client.request;
    assert.notEqual(id, 'x');
    assert.deepEqual(rest, { calls: [{ name: 'pay', key: 'pay' }] });
  });

  for (const [given, shown] of [[2.5, 2.5], [0, 0], [-1], ['soon'], [null]]) {
    it(`gives an execution_time of ${given} to the last tool, if it is a time`, async (test) => {
      const { client, network } = scripted(test, 'emissary');
      network.next(streamOf(['TOOL_CONFIRMATION:{"tools":["look","pay"]}']));
      await client.send('Go');
      network.next(Response.json({ tools_used: ['look', 'pay', 'log'], metadata: { execution_time: given } }));
      const times = (await client.decide([true, true])).of('outcome').map(({ totalSeconds }) => totalSeconds);
      assert.deepEqual(times, [undefined, undefined, shown]);
    });
  }

  it('reports a confirmed tool that was left out as skipped, and a declined one that ran as succeeded', async (test) => {
    const { client, network } = scripted(test, 'emissary', { endpoint: '/scripted/?key=1', assistantId: 'a/b' });
    network.next(streamOf(['TOOL_CONFIRMATION:{"tools":["look","pay"]}']));
    await client.send('Go');
    network.next(streamOf([SCRIPTS.emissary.succeeds()]));
    assert.deepEqual(client.statusesOf(await client.decide([true, false])), ['skipped', 'succeeded']);
    assert.equal(network.last.url, '/scripted/vac/assistant/a%2Fb?key=1');
  });
});
