// Runs the suites named on the command line, or the quick ones, which need only Node and Chromium.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { ensureChromium } from './chromium.js';
import { install, root } from './install.js';

const TEST_RUNNER = 'node_modules/@web/test-runner/dist/bin.js';
const QUICK_SUITES = ['node', 'browser', 'e2e'];

/** The slow files of test/node and test/e2e, by the suite that runs them. The quick suites run all the others. */
const SLOW_FILES = {
  server: /^test\/(node\/(answers|assistant|providers|server)\/|e2e\/first-server)/,
  backends:
    /^test\/(e2e\/backends\/|node\/transports\/(adk|ag-ui-frameworks|ai-sdk|contract|docs|kept-history|langgraph)\.)/,
  cli: /^test\/(node\/cli\/|e2e\/cli)/,
  widget: /^test\/e2e\/(widget\/|sight)/,
  demo: /^test\/e2e\/(demo|configurator|invoices|playground)/,
  sequences: /^test\/e2e\/sequences\//,
};

function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit' });
  if (error) throw new Error(`${program} could not be started (${error.code}). Is it installed?`);
  if (status !== 0) process.exit(status ?? 1);
}

const node = (...args) => run(process.execPath, ...args);

function filesIn(folder) {
  const files = readdirSync(path.join(root, folder), { recursive: true }).filter((file) => file.endsWith('.test.ts'));
  return files.map((file) => `${folder}/${file.replaceAll(path.sep, '/')}`).sort();
}

const quickFilesIn = (folder) =>
  filesIn(folder).filter((file) => !Object.values(SLOW_FILES).some((slow) => slow.test(file)));
const slowFilesOf = (suite) =>
  ['test/node', 'test/e2e'].flatMap(filesIn).filter((file) => SLOW_FILES[suite].test(file));

function nodeTests(files, concurrency = 1) {
  // Optimising PGlite's WebAssembly costs each file more time than it saves.
  const flags = ['--liftoff-only', '--import', 'tsx'];
  node(...flags, '--test', '--test-reporter=spec', `--test-concurrency=${concurrency}`, ...files);
}

function installBackends() {
  install('test/backends');
  install('test/backends/strands');
}

async function useChromium() {
  process.env.CHROME_PATH = await ensureChromium();
}

// A caller that runs several suites at once builds first, since a build empties dist.
let isBuilt = Boolean(process.env.DIST_IS_BUILT);

/** Gets ready for tests that drive the built files in Chromium. */
async function prepareEndToEnd() {
  await useChromium();
  installBackends();
  if (isBuilt) return;
  node('scripts/build.js');
  node('scripts/manifest/build.js');
  isBuilt = true;
}

async function endToEnd(files, concurrency) {
  await prepareEndToEnd();
  nodeTests(files, concurrency);
}

const suites = {
  node() {
    installBackends();
    nodeTests(quickFilesIn('test/node'), 2);
  },
  async browser() {
    await useChromium();
    node(TEST_RUNNER);
  },
  e2e: () => endToEnd(quickFilesIn('test/e2e'), 2),
  server() {
    install('test/backends/mcp');
    return endToEnd(slowFilesOf('server'), 2);
  },
  backends() {
    install('test/backends/langgraph');
    install('test/backends/mcp');
    return endToEnd(slowFilesOf('backends'), 2);
  },
  cli() {
    install('test/backends/mcp');
    return endToEnd(slowFilesOf('cli'), 2);
  },
  widget: () => endToEnd(slowFilesOf('widget'), 2),
  // The demo's servers share one cache of Vite's.
  demo: () => endToEnd(slowFilesOf('demo'), 1),
  sequences: () => endToEnd(slowFilesOf('sequences')),
  compatibility: () => endToEnd(filesIn('test/compatibility')),
  firefox() {
    process.env.TEST_BROWSER = 'firefox';
    node(TEST_RUNNER);
  },
  webkit() {
    install('test/webkit');
    process.env.TEST_BROWSER = 'webkit';
    run('xvfb-run', '--auto-servernum', process.execPath, TEST_RUNNER);
  },
  postgres() {
    install('test/backends/mcp');
    return endToEnd(filesIn('test/postgres'));
  },
  async hosts() {
    // It may have been installed only just now.
    const { tsImport } = await import('tsx/esm/api');
    await useChromium();
    const { pack } = await tsImport('../test/hosts/support/packages.ts', import.meta.url);
    process.env.TARBALL = await pack();
    nodeTests(filesIn('test/hosts'));
  },
  async wordpress() {
    install('test/backends/mcp');
    await prepareEndToEnd();
    node('scripts/wordpress-zip.js');
    nodeTests(filesIn('test/wordpress'));
  },
  async bench() {
    install('test/bench');
    await prepareEndToEnd();
    node('--import', 'tsx', 'test/bench/run.js', ...process.argv.slice(3));
  },
};

install();
try {
  // What follows `bench` is the benchmark's own.
  const named = process.argv[2] === 'bench' ? ['bench'] : process.argv.slice(2);
  for (const name of named.length ? named : QUICK_SUITES) {
    if (!Object.hasOwn(suites, name)) {
      throw new Error(`There is no suite "${name}". Try: ${Object.keys(suites).join(', ')}.`);
    }
    await suites[name]();
  }
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
