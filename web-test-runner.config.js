import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner';
import { chromiumFlags, findChromium, findProgram } from './scripts/chromium.js';
import { toolSchemasPlugin } from './test/browser/form/tool-schemas-plugin.js';
import { officeServer } from './test/browser/inbox/office-server.js';

/** Preferences that keep Firefox off the network. */
const QUIET_FIREFOX = {
  'app.update.disabledForTesting': true,
  'datareporting.policy.dataSubmissionEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,',
  'toolkit.telemetry.enabled': false,
};

const launchers = {
  async chromium() {
    return chromeLauncher({ launchOptions: { executablePath: await findChromium(), args: chromiumFlags } });
  },
  firefox() {
    const executablePath = process.env.FIREFOX_PATH || findProgram('firefox-esr', 'firefox');
    if (!executablePath) throw new Error('Install Firefox, and put it on PATH or set FIREFOX_PATH to it.');
    const launchOptions = { browser: 'firefox', executablePath, extraPrefsFirefox: QUIET_FIREFOX };
    return Object.assign(chromeLauncher({ launchOptions }), { name: 'Firefox' });
  },
  async webkit() {
    return (await import('./test/webkit/launcher.js')).webkitLauncher();
  },
};

const browser = process.env.TEST_BROWSER || 'chromium';
if (!Object.hasOwn(launchers, browser))
  throw new Error(`TEST_BROWSER is "${browser}". Try: ${Object.keys(launchers).join(', ')}.`);

export default {
  files: 'test/browser/**/*.test.ts',
  nodeResolve: { browser: true, exportConditions: ['browser', 'production'] },
  // The runner replaces "127.0.0.1" with every interface; this spelling of it stays on loopback.
  hostname: '127.1',
  concurrency: 1,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  browserStartTimeout: 120_000,
  // Only a test that hangs should fail by time. On a busy machine the longest take half a minute.
  testFramework: { config: { timeout: 120_000 } },
  browsers: [await launchers[browser]()],
  middleware: [officeServer],
  plugins: [esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' }), toolSchemasPlugin],
};
