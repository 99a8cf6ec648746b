import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { SERVER_PACKAGES } from '../../src/cli/installation.js';
import { say, statusOf } from '../e2e/support/browser.js';
import { completion, modelApi } from '../node/providers/support.js';
import { snippet } from '../support/docs.js';
import { followInit } from './support/follow-init.js';
import { openSite, toolsRun } from './support/host-site.js';
import { attempt, copyOfCheckout, copyOut, installTarball, pack, run, scratch } from './support/packages.js';

const INSTALLED = 'node_modules/tool-confirmation';
const NEED_A_PEER = ['./ai-sdk', './mcp', './react', './webhook'];

const tarball = await pack();

async function entriesIn(project: string): Promise<string[]> {
  const { exports } = JSON.parse(await readFile(path.join(project, INSTALLED, 'package.json'), 'utf8'));
  return Object.keys(exports).filter((entry) => exports[entry].default);
}

async function importInNode(project: string, entries: string[]): Promise<void> {
  for (const entry of entries) {
    const code = `await import('${path.posix.join('tool-confirmation', entry)}')`;
    assert.equal(await run(project, process.execPath, '--input-type=module', '--eval', code), '');
  }
}

async function gitUrl(): Promise<string> {
  const repository = await copyOfCheckout('repository');
  await run(repository, 'git', 'init', '--quiet');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Copy');
  return `git+${pathToFileURL(repository)}`;
}

describe('with its optional peers', () => {
  let project: string;
  before(async () => installTarball((project = await copyOut('consumer')), tarball));

  it('is clean for publint', async () => {
    assert.match(await run(project, 'npx', '--no', '--', 'publint', '--strict', tarball), /All good/);
  });

  it('has typings that hold without skipLibCheck', async () => void (await run(project, 'npm', 'run', 'check')));

  it('imports every entry on a server', async () => importInNode(project, await entriesIn(project)));

  it("renders React's wrappers on a server, and marks them for the client", async () => {
    assert.match(await run(project, process.execPath, 'render.js'), /^<assistant-chat [^>]*id="help"/);
    assert.match(await readFile(path.join(project, INSTALLED, 'dist/lib/react.js'), 'utf8'), /^["']use client["']/);
  });

  it('ships a manifest whose modules exist', async () => {
    const read = async (file: string) => readFile(path.join(project, INSTALLED, file), 'utf8');
    const { modules } = JSON.parse(await read(JSON.parse(await read('package.json')).customElements));
    assert.equal(modules.length, 3);
    for (const { path, declarations } of modules) assert.ok((await read(path)).includes(declarations[0].tagName));
  });
});

it('installs beside AI SDK 6 and an old React, and asks a model through that SDK', async (t) => {
  const project = await copyOut('ai-sdk-6');
  await installTarball(project, tarball);
  const archive = { name: 'archive', args: '{"before":"2020"}' };
  const replies = [completion([archive]), completion(['Archived.']), completion([{ name: 'archive' }], 'length')];
  const { requests, settings } = await modelApi(t, (_, index) => replies[index]);
  const printed = await run(project, process.execPath, 'ask.js', settings.baseURL);
  assert.deepEqual(printed.trim().split('\n'), ['ran {"before":"2020"}', 'Archived.', 'modelLength']);
  assert.deepEqual(requests[0].messages[0], { role: 'system', content: 'Be brief.' });
});

for (const [name, source] of Object.entries({ tarball: () => tarball, git: gitUrl })) {
  describe(`installed alone, from ${name}`, () => {
    const project = path.join(scratch, `from-${name}`);

    before(async () => {
      await mkdir(project);
      await writeFile(path.join(project, 'package.json'), '{"private": true}');
      await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', await source());
    });

    it('brings no optional peer, and needs none', async () => {
      const { peerDependencies } = JSON.parse(await readFile(path.join(project, INSTALLED, 'package.json'), 'utf8'));
      const peers = [...Object.keys(peerDependencies), ...SERVER_PACKAGES];
      assert.deepEqual(
        peers.filter((name) => existsSync(path.join(project, 'node_modules', name))),
        [],
      );
      await importInNode(
        project,
        (await entriesIn(project)).filter((entry) => !NEED_A_PEER.includes(entry)),
      );
    });

    it("confirms a call in the manual's page for a script tag", async (t) => {
      const site = path.join(project, 'site');
      await cp(path.join(project, INSTALLED, 'dist/browser'), path.join(site, 'tool-confirmation'), {
        recursive: true,
      });
      await writeFile(
        path.join(site, 'index.html'),
        `<!doctype html>${snippet('cms.md', 'Any CMS, by script tag', 'html')}`,
      );
      const page = await openSite(t, site);
      await say(page, 'Close account ACC123');
      await page.getByTestId('tool-confirmation').getByText('Close your account').first().waitFor();
      await page.getByTestId('confirm-tools').click();
      await statusOf(page, 'close_account', 'succeeded');
      assert.deepEqual(await toolsRun(page), ['close_account']);
    });

    const bin = path.join(project, 'node_modules/.bin/tool-confirmation');

    it('says in one sentence what serve lacks', async () => {
      const { ok, output } = await attempt(project, bin, 'serve', 'assistant.jsonc');
      assert.ok(!ok);
      assert.match(output, /^The server's packages are not installed, so run: npm install .*"jose@\S+" .*\n$/);
    });

    // A second install from git would build the package again, so that one goes on in its own project.
    it('leads from init to confirmed calls on three MCP servers', async (t) => {
      await followInit(t, bin, name === 'git' ? project : await mkdtemp(path.join(scratch, 'empty folder ')));
    });
  });
}
