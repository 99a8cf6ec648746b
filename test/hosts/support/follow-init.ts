// Does what `init` and `serve` print, word for word. A script stands in for the language model.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { install } from '../../../scripts/install.js';
import { idle, launch, say, statusOf, visit } from '../../e2e/support/browser.js';
import { launchProgram, scriptedModel } from '../../node/cli/support/command.js';
import { run } from './packages.js';

async function edit(file: string, from: RegExp, to: string): Promise<void> {
  const text = await readFile(file, 'utf8');
  assert.match(text, from);
  await writeFile(file, text.replace(from, to));
}

/** Goes from `init` in a folder to a confirmed call on each of three MCP servers. */
export async function followInit(t, bin: string, folder: string): Promise<void> {
  install('test/backends/mcp');
  const { official, serveShop } = await import('../../node/server/support/mcp.js');
  const [model, shop] = [await scriptedModel(t), await serveShop(t)];

  const printed = await run(folder, bin, 'init');
  const [installing, serving] = [...printed.matchAll(/^ {5}(.+)$/gm)].map(([, line]) => line);
  await run(folder, 'sh', '-c', `npm_config_prefer_offline=true npm_config_audit=false ${installing}`);
  const [, envFile] = /Name your model in (\S+):/.exec(printed);
  await edit(path.join(folder, envFile), /^MODEL_URL=.*/m, `MODEL_URL=${model.url}`);
  await edit(
    path.join(folder, 'assistant.jsonc'),
    /\/\/ ("shop": \{ "url": )"[^"]+"/,
    `"everything": ${JSON.stringify(official('everything', 'stdio'))}, $1"${shop.url}"`,
  );

  const server = launchProgram(['sh', '-c', serving], { cwd: folder });
  t.after(() => server.stop('SIGKILL'));
  const links = await run(folder, 'sh', '-c', await server.prints(/signs you in, run: (.+)\n/));
  const browser = await launch();
  const page = await visit(t, browser, /^Chat: +(\S+)/m.exec(links)[1]);
  t.after(() => browser.close());

  async function confirm(name: string, args: object, hasRun = () => false): Promise<void> {
    await say(page, `${name} ${JSON.stringify(args)}`);
    await statusOf(page, name, 'pending');
    assert.ok(!hasRun());
    await page.getByTestId('confirm-tools').last().click();
    await statusOf(page, name, 'succeeded');
    await idle(page);
  }

  const hello = path.join(folder, 'files/hello.txt');
  await confirm('write_file', { path: 'hello.txt', content: 'hello' }, () => existsSync(hello));
  assert.equal(await readFile(hello, 'utf8'), 'hello');
  await confirm('get-sum', { a: 19, b: 23 });
  assert.match(model.requests.at(-1).messages.at(-1).content, /\b42\b/);
  await confirm('orders.refund', { amount: 5 }, () => shop.log.length > 0);
  assert.deepEqual(shop.log, ['refund 5 as me']);
}
