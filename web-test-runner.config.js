import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner';
import { chromiumFlags, findChromium } from './scripts/chromium.js';
import { toolSchemasPlugin } from './test/browser/form/tool-schemas-plugin.js';

export default {
  files: 'test/browser/**/*.test.ts',
  nodeResolve: { browser: true, exportConditions: ['browser', 'production'] },
  // The runner replaces "127.0.0.1" with every interface; this spelling of it stays on loopback.
  hostname: '127.1',
  concurrency: 1,
  testsFinishTimeout: 600_000,
  browserStartTimeout: 120_000,
  testFramework: { config: { timeout: 30_000 } },
  browsers: [chromeLauncher({ launchOptions: { executablePath: await findChromium(), args: chromiumFlags } })],
  plugins: [esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' }), toolSchemasPlugin],
};
