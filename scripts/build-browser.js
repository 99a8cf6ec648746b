import path from 'node:path';
import { build } from 'vite';
import { retryableImports, selfContainedChunks } from './chunk-plugins.js';
import { root } from './install.js';
import { minifyTemplates } from './minify-templates.js';

/** Builds one file for a script tag. It needs nothing else until a part loads on demand. */
export function buildForBrowser(name, entry, outDir) {
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins: [minifyTemplates(), selfContainedChunks(), retryableImports()],
    resolve: { alias: { 'zod/mini': path.join(root, 'src/model/zod-subset.ts') } },
    build: {
      outDir,
      emptyOutDir: false,
      target: 'es2022',
      license: { fileName: `${name}.licenses.md` },
      lib: { entry: { [name]: entry }, formats: ['es'] },
      rolldownOptions: {
        preserveEntrySignatures: 'allow-extension',
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js', minify: true, comments: false },
      },
    },
  });
}
