import { build } from 'vite';
import { compileHint, minifyLiterals, partImports } from './build-plugins.js';
import { root } from './install.js';

/**
 * The parts that others build on, each with all that it imports. An earlier one takes what two of them share. Left alone,
 * the bundler makes a file for each set of parts that use a module: small files gzip badly, and each is one more request.
 */
const BASE_CHUNKS = {
  runtime: /\/assistant-chat\/runtime\.ts$/,
  presenter: /\/tool-confirmation\/whole-card\.ts$/,
  validation: /\/src\/validation\/issues\.ts$/,
  patterns: /\/patterns\/check\.ts$/,
  editing: /\/tool-confirmation\/editing\.ts$/,
  formats: /\/elements\/formats\/index\.ts$/,
  edits: /\/src\/forms\/edits\.ts$/,
  form: /\/elements\/form\/index\.ts$/,
  transports: /\/src\/transports\/(?!token-source)[\w-]+\.ts$/,
  'ag-ui': /\/src\/transports\/ag-ui\/index\.ts$/,
};

function chunkGroups(entryName) {
  const bases = Object.entries(BASE_CHUNKS).map(([name, test]) => ({ name, test }));
  // The first group keeps all that the entry needs at once in one file. The second keeps the launcher from needing the runtime.
  return [{ name: entryName, tags: ['$initial'] }, { name: 'printing', test: /\/printing\.ts$/ }, ...bases];
}

/** Builds one file for a script tag. It needs nothing else until a part loads on demand. Gives the files. */
export async function buildForBrowser(name, entry, outDir, { define, sourcemap } = {}) {
  const [{ output }] = await build({
    root,
    define,
    configFile: false,
    logLevel: 'warn',
    // The last two would shift a source map, which only the size profile asks for. The loader is too small for a hint.
    plugins: [minifyLiterals(), !sourcemap && [partImports(), name !== 'loader' && compileHint()]],
    build: {
      outDir,
      sourcemap,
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
          codeSplitting: { groups: chunkGroups(name) },
        },
      },
    },
  });
  return output;
}
