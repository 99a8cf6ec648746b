// Builds the package's entries, the files for a script tag, the typings and the JSON Schemas.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { tsImport } from 'tsx/esm/api';
import { build } from 'vite';
import { root } from './install.js';
import { minifyTemplates } from './minify-templates.js';

const dist = path.resolve(root, process.env.DIST ?? 'dist');
const common = { root, configFile: false, publicDir: false, logLevel: 'warn' };

/** For bundlers and Node: one file for each source file, with dependencies left to the host. */
function buildLibrary() {
  const { exports } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
  const names = Object.values(exports).flatMap((target) => target.default?.match(/lib\/(.+)\.js$/)?.[1] ?? []);
  return build({
    ...common,
    build: {
      outDir: path.join(dist, 'lib'),
      target: 'es2022',
      minify: false,
      lib: { entry: names.map((name) => `src/${name}.ts`).filter(existsSync), formats: ['es'] },
      rolldownOptions: {
        external: (id) => /^[@a-z]/.test(id) && !/^(src\/|@oxc-project\/)/.test(id),
        output: { preserveModules: true, preserveModulesRoot: 'src', entryFileNames: '[name].js' },
      },
    },
  });
}

/** For a script tag. Each file is built alone, so that it needs nothing else until a part loads on demand. */
function buildForBrowser(name, entry) {
  return build({
    ...common,
    base: './',
    plugins: [minifyTemplates()],
    build: {
      outDir: path.join(dist, 'browser'),
      emptyOutDir: false,
      target: 'es2022',
      modulePreload: false,
      minify: 'terser',
      terserOptions: { ecma: 2020, module: true, compress: { passes: 2 }, format: { comments: false } },
      rolldownOptions: {
        input: { [name]: entry },
        checks: { bundlerTimings: false },
        preserveEntrySignatures: 'allow-extension',
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
}

function buildTypes() {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const flags = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', path.join(dist, 'types')];
  execFileSync(process.execPath, [tsc, ...flags], { cwd: root, stdio: 'inherit' });
}

rmSync(dist, { recursive: true, force: true });
await buildLibrary();
await buildForBrowser('assistant-chat', 'src/index.ts');
await buildForBrowser('tool-confirmation', 'src/standalone.ts');
buildTypes();
await (await tsImport('./json-schemas.js', import.meta.url)).writeJsonSchemas(dist);
