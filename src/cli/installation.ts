// Where this package is installed, and what the command needs beside it.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { StartError } from './start-error.js';

/** What we read of a package.json, or of a lock file. */
export interface Manifest {
  version?: string;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  packages?: Record<string, { resolved?: string }>;
}

/** Optional peers, so that whoever installs the package for its widget gets none of them. */
export const SERVER_PACKAGES = [
  '@ai-sdk/openai-compatible',
  '@electric-sql/pglite',
  '@modelcontextprotocol/client',
  'ai',
  'csv-stringify',
  'jose',
  'jsonc-parser',
  'pg',
  'rate-limiter-flexible',
  'standardwebhooks',
];

const require = createRequire(import.meta.url);

export const packageFolder = path.dirname(require.resolve('tool-confirmation/package.json'));

export function manifestIn(folder: string, name = 'package.json'): Manifest | undefined {
  const file = path.join(folder, name);
  if (!existsSync(file)) return undefined;
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file))) as Manifest;
  } catch {
    throw new StartError(`${file} is not JSON: mend it, or work in another folder.`);
  }
}

export const manifest = manifestIn(packageFolder)!;

/** The folder whose node_modules hold this package. A clone has none. */
export const ownerFolder = /^(.*?)[\\/]node_modules[\\/]/.exec(packageFolder)?.[1];

/** npm's record of what it has installed, even with `--no-save`. */
export const INSTALL_RECORD = 'node_modules/.package-lock.json';

/** npm keeps neither file beside the packages that it installs globally. */
export const isGlobal =
  ownerFolder !== undefined &&
  !['package.json', INSTALL_RECORD].some((name) => existsSync(path.join(ownerFolder, name)));

/** Packages by name, each with the versions that this release was tested with. */
export const testedVersions = (names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, manifest.devDependencies![name]!]));

/** One word of a command line. Double quotes are the only ones that every shell reads. */
export const shellWord = (word: string): string => (/^[\w@./:=+-]+$/.test(word) ? word : `"${word}"`);

export function installCommand(packages: Record<string, string>): string {
  const words = Object.entries(packages).map(([name, version]) => shellWord(`${name}@${version}`));
  return ['npm install', ...(isGlobal ? ['--global'] : []), ...words].join(' ');
}

/** How to run us. With `--no`, npx never fetches whichever package has this name in a registry. */
export const OWN_COMMAND = isGlobal ? 'tool-confirmation' : 'npx --no -- tool-confirmation';

const isInstalled = (name: string): boolean =>
  require.resolve.paths(name)!.some((folder) => existsSync(path.join(folder, name, 'package.json')));

/** Says what to install, if that is why an import failed. */
export function missingPackagesError(error: unknown): StartError | undefined {
  if ((error as NodeJS.ErrnoException | undefined)?.code !== 'ERR_MODULE_NOT_FOUND') return undefined;
  const missing = SERVER_PACKAGES.filter((name) => !isInstalled(name));
  if (!missing.length) return undefined;
  if (/[\\/]_npx[\\/]/.test(packageFolder)) {
    return new StartError("A copy in npx's cache lacks the server's packages: run its init, and do what that prints.");
  }
  return new StartError(`The server's packages are not installed, so run: ${installCommand(testedVersions(missing))}`);
}
