import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, describe, it } from 'node:test';
import { root } from '../../../scripts/install.js';
import { agUiTransport } from '../../../src/core.js';
import { startBackend } from '../../backends/start.js';
import { Client } from '../assistant/support/client.js';
import { serveShop } from '../server/support/mcp.js';
import { serve } from '../server/support/serve.js';
import { answer, post, readRun, say } from '../server/support/wire.js';
import { BIN, command, folderWith, launchProgram, scriptedModel, SECRET, startServe } from './support/command.js';

const KEY = 'sk-the-key-of-the-model';
const model = await scriptedModel({ after }, KEY);
const shop = await serveShop({ after });
const env = { MODEL_KEY: KEY, TOKEN_SECRET: SECRET };

const settings = {
  model: { url: `${model.url}/`, name: 'scripted', key: '${MODEL_KEY}' },
  mcpServers: { shop: { type: 'http', url: shop.url, headers: { 'X-User': 'id={user}' } } },
  auth: { secret: '${TOKEN_SECRET}' },
};
const fileWith = (changes) => path.join(folderWith({ 'a.jsonc': { ...settings, ...changes } }), 'a.jsonc');

async function bearer(file: string, user: string): Promise<string> {
  const { stdout } = await command(['token', file, '--user', user], { env: { TOKEN_SECRET: SECRET, PORT: '' } });
  return `Bearer ${/#token=(\S+)/.exec(stdout)[1]}`;
}

describe('the command line', () => {
  it('lists its commands, and names the likely one', async () => {
    assert.match((await command(['--help'])).stdout, /init \[FILE\][^]*serve FILE[^]*token FILE --user ID/);
    assert.deepEqual(await command(['sevre']), {
      code: 1,
      stdout: '',
      stderr: 'There is no command "sevre"; did you mean "serve"?\n',
    });
    assert.match((await command(['token', 'a', '--user', 'a', '--roles', 'b'])).stderr, /did you mean "--role"/);
    assert.match((await command(['token', 'a', '--user', '--role', 'b'])).stderr, /^--user needs a value/);
  });
});

describe('init', () => {
  const contents = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(path.join(folder, name)).isFile())
      .map((name) => [name, readFileSync(path.join(folder, name), 'utf8')]);

  it('changes nothing the second time, and keeps its secret to its owner', async () => {
    const cwd = folderWith();
    const { stdout } = await command(['init'], { cwd });
    const written = contents(cwd);
    assert.equal((await command(['init'], { cwd })).code, 0);
    assert.deepEqual(contents(cwd), written);
    assert.equal(statSync(path.join(cwd, '.env.assistant')).mode & 0o777, 0o600);
    assert.doesNotMatch(stdout, /[\da-f]{64}/);
  });

  it('leaves a package.json alone, and installs what it lacks from where this copy came', async () => {
    const project = '\uFEFF{"dependencies": {"jose": "6"}}';
    const cwd = folderWith({ 'package.json': project });
    const { stdout } = await command(['init'], { cwd });
    assert.equal(readFileSync(path.join(cwd, 'package.json'), 'utf8'), project);
    assert.match(stdout, /npm install "?tool-confirmation@file:.* "pg@/);
    assert.doesNotMatch(stdout, /jose|npx tool-confirmation/);
  });
});

describe('serve', async () => {
  const closed = await serve(() => {});
  closed.close();
  const { port } = new URL(closed.url);

  const REFUSALS = {
    'a model that is away': [{ model: { url: closed.url, name: 'x' } }, /model at .* be reached .* correct model.url/],
    'an address without /v1': [
      { model: { ...settings.model, url: new URL(model.url).origin } },
      /add that to model.url/,
    ],
    'a wrong key': [{ model: { ...settings.model, key: 'hunter2' } }, /refused the request \(401\): correct model.key/],
    'an agent that is away': [
      { model: undefined, mcpServers: undefined, agent: { protocol: 'ag-ui', endpoint: `${closed.url}?k=hunter2` } },
      /agent at .* correct agent.endpoint/,
    ],
    'an MCP server that is away': [
      { mcpServers: { ...settings.mcpServers, away: { url: `${closed.url}/mcp?k=hunter2` } } },
      /:\d+:5: mcpServers.away cannot be used, as the MCP server at .* could not be reached .* start it/,
    ],
    'a program that is missing': [
      { mcpServers: { gone: { command: 'no-such-program' } } },
      /MCP server "no-such-program" could not be started, because that program or its cwd was not found/,
    ],
    'a program that ends at once': [
      { mcpServers: { brief: { command: 'true' } } },
      /MCP server "true" could not be started/,
    ],
    'a rule for no tool': [{ tools: { 'order.refund': {} } }, /is a rule for no tool; did you mean "orders.refund"/],
    'a rule for no argument': [
      { tools: { book: { editable: ['seat'] } } },
      /:\d+:5: tools.book has a mistake: .*"seat"/,
    ],
    'two tools of one name': [
      { mcpServers: { one: { url: shop.url }, two: { url: shop.url, excludeTools: ['orders.refund', 'find'] } } },
      /mcpServers.two has a tool "book", as one does/,
    ],
    'a database that is away': [{ database: `postgres://me:hunter2@127.0.0.1:${port}/x` }, /start PostgreSQL/],
  };
  for (const [name, [changes, expected]] of Object.entries(REFUSALS)) {
    it(`stops with one sentence for ${name}`, async () => {
      const { code, stdout, stderr } = await command(['serve', fileWith(changes)], { env });
      assert.match(stderr, expected);
      assert.deepEqual([code, stdout, stderr.trim().split('\n').length], [1, '', 1]);
      assert.doesNotMatch(stderr, /hunter2/);
    });
  }

  it('keeps the rules of its file, for the user of a token', async (t) => {
    const when = { properties: { amount: { exclusiveMinimum: 500 } } };
    const file = fileWith({
      model: { ...settings.model, name: 'scriptd' },
      instructions: 'Be brief.',
      historyLimit: 3,
      mcpServers: { shop: { ...settings.mcpServers.shop, autoApprove: ['orders.refund'], disabledTools: ['book'] } },
      tools: { find: { permission: 'allow' }, 'orders.refund': { title: 'Refund', approval: { by: 'manager', when } } },
    });
    const { url, printed, stop } = await startServe(t, file, { env });
    assert.match(printed.stderr, /did you mean "scripted"[^]*mcpServers.shop.autoApprove is ignored/);
    const authorization = await bearer(file, 'Zoë $&');
    const run = (body) => readRun(fetch(post(`${url}/agent`, body, { authorization })));

    assert.deepEqual((await run(say('t', 'find {}'))).statuses, ['succeeded']);
    const small = await run(say('t', 'orders.refund {"amount": 500}'));
    assert.deepEqual([small.interrupts[0].metadata.confirmation.title, shop.log], ['Refund', []]);
    await Promise.all([1, 2, 3].map(() => run(answer('t', small.interrupts))));
    const edited = await run(say('t', 'orders.refund {"amount": 5}'));
    const waiting = await run(answer('t', edited.interrupts, { approved: true, editedArgs: { amount: 501 } }));
    assert.match(JSON.stringify(waiting.events), /manager/);
    assert.deepEqual(shop.log, ['refund 500 as id=Zo%C3%AB%20%24%26']);

    const { messages, tools } = model.requests.at(-1);
    assert.deepEqual([messages[0], tools.length], [{ role: 'system', content: 'Be brief.' }, 2]);
    assert.doesNotMatch(JSON.stringify(messages), /find \{\}/);
    assert.equal((await stop()).code, 0);
    assert.ok(readdirSync(path.join(path.dirname(file), 'data')).length);
  });

  it('lets a call of a stdio MCP server finish after Ctrl+C, and leaves no program behind', async (t) => {
    const moody = { command: 'node', args: [path.join(root, 'test/backends/mcp/moody.js')] };
    const file = fileWith({ mcpServers: { moody }, tools: { nap: { permission: 'allow' } } });
    const { url, prints, stop } = await startServe(t, file, { env });
    const authorization = await bearer(file, 'ann');
    const running = readRun(fetch(post(`${url}/agent`, say('t', 'nap {}'), { authorization })));
    await prints(/(napping)/);
    // It resolves once every process that shares the output has ended.
    const stopped = stop('SIGINT');
    assert.deepEqual([(await running).statuses, (await stopped).code], [['succeeded'], 0]);
  });

  it('serves anonymous transports under npx, and stops when only npx gets SIGTERM', async (t) => {
    const cwd = path.dirname(fileWith({ auth: 'anonymous' }));
    writeFileSync(path.join(cwd, 'package.json'), '{}');
    mkdirSync(path.join(cwd, 'node_modules/.bin'), { recursive: true });
    const bin = `#!/bin/sh\nexec "${process.execPath}" --liftoff-only "${BIN}" "$@"`;
    writeFileSync(path.join(cwd, 'node_modules/.bin/tool-confirmation'), bin, { mode: 0o700 });
    const npx = launchProgram(['npx', '--no', '--', 'tool-confirmation', 'serve', 'a.jsonc'], { cwd, env });
    t.after(() => npx.stop('SIGKILL'));
    const endpoint = `${await npx.prints(/^listening on (\S+)\n/m)}/agent`;

    assert.equal((await fetch(`${endpoint}/providers`)).status, 200);
    shop.log.length = 0;
    for (const visitor of [1, 2].map(() => new Client(agUiTransport({ endpoint })))) {
      await visitor.decide((await visitor.send('orders.refund {"amount": 5}')).verdict([true]));
    }
    assert.equal(new Set(shop.log.filter((line) => line.includes('id=visitor-'))).size, 2);

    process.kill(npx.pid);
    assert.match((await npx.ended).stdout, /"stopped"/);
  });

  it('runs an approval once in front of an AI SDK server, which by itself runs each copy', async (t) => {
    const { protocol, endpoint, takeLedger, stop } = await startBackend('ai-sdk-7');
    t.after(stop);
    const file = fileWith({ model: undefined, mcpServers: undefined, agent: { protocol, endpoint } });
    const first = await startServe(t, file, { env });
    const authorization = await bearer(file, 'ann');
    const send = ({ url }, body) => fetch(post(`${url}/agent`, body, { authorization }));
    const { interrupts } = await readRun(send(first, say('t', 'Transfer $200 to Bob')));
    const fiveTimes = (server) =>
      Promise.all([1, 2, 3, 4, 5].map(async () => (await send(server, answer('t', interrupts))).text()));

    await fiveTimes(first);
    const second = await command(['serve', file], { env });
    assert.equal(second.code, 1);
    assert.match(second.stderr, /^.*data.*postgres:\/\/.*\n$/);
    await first.stop('SIGKILL');
    const restarted = await startServe(t, file, { env });
    await fiveTimes(restarted);
    assert.deepEqual((await readRun(send(restarted, answer('t', interrupts)))).statuses, ['succeeded']);
    assert.equal((await takeLedger()).length, 1);
  });
});
