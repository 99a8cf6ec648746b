// Runs the suites named on the command line, or all that need only Node and Chromium.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { ensureChromium } from './chromium.js';
import { install, root } from './install.js';

const TEST_RUNNER = 'node_modules/@web/test-runner/dist/bin.js';

function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit' });
  if (error) throw new Error(`${program} could not be started (${error.code}). Is it installed?`);
  if (status !== 0) process.exit(status ?? 1);
}

const node = (...args) => run(process.execPath, ...args);

function nodeTests(folder) {
  const files = readdirSync(path.join(root, folder), { recursive: true }).filter((file) => file.endsWith('.test.ts'));
  node('--import', 'tsx', '--test', '--test-reporter=spec', ...files.sort().map((file) => path.join(folder, file)));
}

function installBackends() {
  install('test/backends');
  install('test/backends/strands');
}

function build() {
  node('scripts/build.js');
  node('scripts/manifest/build.js');
}

const suites = {
  node() {
    installBackends();
    nodeTests('test/node');
  },
  async browser() {
    process.env.CHROME_PATH = await ensureChromium();
    node(TEST_RUNNER);
  },
  firefox() {
    process.env.TEST_BROWSER = 'firefox';
    node(TEST_RUNNER);
  },
  webkit() {
    install('test/webkit');
    process.env.TEST_BROWSER = 'webkit';
    run('xvfb-run', '--auto-servernum', process.execPath, TEST_RUNNER);
  },
  async e2e() {
    process.env.CHROME_PATH = await ensureChromium();
    installBackends();
    build();
    nodeTests('test/e2e');
  },
  async sequences() {
    process.env.CHROME_PATH = await ensureChromium();
    build();
    nodeTests('test/e2e/sequences');
  },
  async compatibility() {
    process.env.CHROME_PATH = await ensureChromium();
    build();
    nodeTests('test/compatibility');
  },
  async hosts() {
    process.env.CHROME_PATH = await ensureChromium();
    nodeTests('test/hosts');
  },
  async wordpress() {
    process.env.CHROME_PATH = await ensureChromium();
    install('test/backends');
    build();
    node('scripts/wordpress-zip.js');
    nodeTests('test/wordpress');
  },
  async bench() {
    process.env.CHROME_PATH = await ensureChromium();
    install('test/backends');
    install('test/bench');
    build();
    node('--import', 'tsx', 'test/bench/run.js');
  },
  postgres() {
    nodeTests('test/postgres');
  },
};

const DEFAULT_SUITES = ['node', 'browser', 'e2e'];

install();
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : DEFAULT_SUITES) {
    if (!Object.hasOwn(suites, name))
      throw new Error(`There is no suite "${name}". Try: ${Object.keys(suites).join(', ')}.`);
    await suites[name]();
  }
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
