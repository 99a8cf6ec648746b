import { build } from 'vite';
import { minifyLiterals, retryableImports } from './build-plugins.js';
import { root } from './install.js';

/** What the transports share. Left alone, the bundler makes a small file for each set of them that uses a module. */
const TRANSPORT_BASE = /\/src\/transports\/[\w-]+\.ts$|\/stated-ending\.ts$|\/eventsource-parser\//;

function chunkGroups(entryName) {
  return [
    { name: entryName, tags: ['$initial'] },
    { name: 'transports', test: TRANSPORT_BASE, minShareCount: 2 },
  ];
}

/** Builds one file for a script tag. It needs nothing else until a part loads on demand. */
export function buildForBrowser(name, entry, outDir) {
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins: [minifyLiterals(), retryableImports()],
    build: {
      outDir,
      emptyOutDir: false,
      target: 'es2022',
      license: { fileName: `${name}.licenses.md` },
      lib: { entry: { [name]: entry }, formats: ['es'] },
      rolldownOptions: {
        preserveEntrySignatures: 'allow-extension',
        output: {
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          minify: true,
          comments: false,
          codeSplitting: { groups: chunkGroups(name), includeDependenciesRecursively: false },
        },
      },
    },
  });
}
