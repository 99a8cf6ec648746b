import path from 'node:path';
import { minify } from 'terser';
import { build } from 'vite';
import { retryableImports, selfContainedChunks } from './chunk-plugins.js';
import { root } from './install.js';
import { minifyTemplates } from './minify-templates.js';

/** A Vite plugin. Terser finds a few hundred bytes more than the bundler's own minifier, and Vite skips it for a library. */
function terser() {
  return {
    name: 'terser',
    async generateBundle(_, bundle) {
      for (const file of Object.values(bundle).filter(({ code }) => code)) {
        file.code = (await minify(file.code, { module: true, ecma: 2020, compress: { passes: 2 } })).code;
      }
    },
  };
}

/** Builds one file for a script tag. It needs nothing else until a part loads on demand. */
export function buildForBrowser(name, entry, outDir) {
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins: [minifyTemplates(), selfContainedChunks(), retryableImports(), terser()],
    resolve: { alias: { 'zod/mini': path.join(root, 'src/model/zod-subset.ts') } },
    build: {
      outDir,
      emptyOutDir: false,
      target: 'es2022',
      license: { fileName: `${name}.licenses.md` },
      lib: { entry: { [name]: entry }, formats: ['es'] },
      rolldownOptions: {
        checks: { bundlerTimings: false },
        preserveEntrySignatures: 'allow-extension',
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js', minify: true, comments: false },
      },
    },
  });
}
