import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import type { Api } from './demo/server/api.js';
import { modelSettings } from './demo/server/model-settings.js';
import { minifyLiterals } from './scripts/build-plugins.js';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function port(): number {
  const text = process.env.PORT?.trim() || '5173';
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new Error(`PORT must be a number up to 65535, but is "${text}".`);
  return Number(text);
}

/** Serves the demo's assistant beside its pages. */
function demoApi(): Plugin {
  let api: Api | undefined;
  return {
    name: 'demo-api',
    apply: 'serve',
    config: () => ({
      define: { 'import.meta.env.DEMO_MODEL': JSON.stringify(modelSettings(process.env)?.name ?? '') },
    }),
    async configureServer(server) {
      const { createApi } = await server.ssrLoadModule('/server/api.ts');
      api = (await createApi()) as Api;
      server.middlewares.use(api.middleware);
    },
    // Vite waits for this hook before it exits on SIGTERM.
    closeBundle: () => api?.close(),
  };
}

const pages = ['', 'approvals/', 'playground/', 'invoices/'].map((folder) => here(`demo/${folder}index.html`));

// This configures the demo. The package itself is built by scripts/build.js.
export default defineConfig({
  root: here('demo'),
  base: './',
  appType: 'mpa',
  cacheDir: process.env.DEMO_CACHE ?? here('.cache/vite'),
  plugins: [demoApi(), { ...minifyLiterals(), apply: 'build' }],
  resolve: {
    alias: [
      { find: /^tool-confirmation$/, replacement: here('src/index.ts') },
      { find: /^tool-confirmation\/(.+)$/, replacement: here('src/$1.ts') },
    ],
  },
  server: {
    host: '127.0.0.1',
    // The demo's API answers preflights itself.
    cors: false,
    port: port(),
    strictPort: !!process.env.PORT,
    // The ledger lies in the checkout, and must not be served as a file.
    fs: { allow: ['demo', 'src', 'node_modules'].map(here) },
  },
  build: { outDir: here('dist-demo'), emptyOutDir: true, rolldownOptions: { input: pages } },
});
