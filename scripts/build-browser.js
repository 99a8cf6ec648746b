import { build } from 'vite';
import { minifyLiterals, partImports } from './build-plugins.js';
import { root } from './install.js';

/**
 * What several lazy parts share, by subject. Left alone, the bundler makes a file for each set of parts that use a
 * module: small files gzip badly, and each is one more request.
 */
const SHARED_CHUNKS = {
  transports: /\/src\/transports\/[\w-]+\.ts$|\/stated-ending\.ts$|\/eventsource-parser\//,
  validation: /\/src\/validation\//,
  values:
    /\/shared\/(fold|value-list)\b|\/form-schema\.ts$|\/model\/request\/(request|changes)\.ts$|\/directives\/live\.js$/,
};

function chunkGroups(entryName) {
  const shared = Object.entries(SHARED_CHUNKS).map(([name, test]) => ({ name, test, minShareCount: 2 }));
  // The first group keeps all that the entry needs at once in one file.
  return [{ name: entryName, tags: ['$initial'] }, ...shared];
}

/** Builds one file for a script tag. It needs nothing else until a part loads on demand. Gives the files. */
export async function buildForBrowser(name, entry, outDir, { define } = {}) {
  const [{ output }] = await build({
    root,
    define,
    configFile: false,
    logLevel: 'warn',
    plugins: [minifyLiterals(), partImports()],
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
  return output;
}
