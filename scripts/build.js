// Builds the package's entries, the files for a script tag, the typings, the JSON Schemas and the list of strings.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { tsImport } from 'tsx/esm/api';
import { build } from 'vite';
import { buildForBrowser } from './build-browser.js';
import { root } from './install.js';

const dist = path.resolve(root, process.env.DIST ?? 'dist');

/** For bundlers and Node: one file for each source file, with dependencies left to the host. */
function buildLibrary() {
  const { exports, bin } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
  const files = [...Object.values(exports).map((target) => target.default), ...Object.values(bin)];
  const names = files.flatMap((file) => file?.match(/lib\/(.+)\.js$/)?.[1] ?? []);
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    build: {
      outDir: path.join(dist, 'lib'),
      target: 'es2022',
      minify: false,
      lib: { entry: names.map((name) => `src/${name}.ts`), formats: ['es'] },
      rolldownOptions: {
        external: (id) => /^[@a-z]/.test(id) && !/^(src\/|@oxc-project\/)/.test(id),
        // With one file for each module, the "use client" of react.ts stays where it is.
        onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log),
        output: { preserveModules: true, preserveModulesRoot: 'src', entryFileNames: '[name].js' },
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
const chatFiles = await buildForBrowser('assistant-chat', 'src/browser.ts', path.join(dist, 'browser'));
await (await tsImport('./build-loader.js', import.meta.url)).buildLoader(chatFiles, path.join(dist, 'browser'));
await buildForBrowser('tool-confirmation', 'src/standalone.ts', path.join(dist, 'browser'));
await buildForBrowser('approval-inbox', 'src/inbox.ts', path.join(dist, 'browser'));
copyFileSync(path.join(root, 'src/elements/placeholder.css'), path.join(dist, 'browser/placeholder.css'));
buildTypes();
await (await tsImport('./json-schemas.js', import.meta.url)).writeJsonSchemas(dist);
await (await tsImport('./strings.js', import.meta.url)).writeStrings(dist);
