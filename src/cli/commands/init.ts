import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import {
  INSTALL_RECORD,
  installCommand,
  isGlobal,
  manifestIn,
  OWN_COMMAND,
  ownerFolder,
  packageFolder,
  SERVER_PACKAGES,
  shellWord,
  testedVersions,
  type Manifest,
} from '../installation.js';
import { StartError } from '../start-error.js';
import { STARTER_SERVER, starterConfig, starterVariables } from './starter.js';

const NAME = 'tool-confirmation';
const ENV_FILE = '.env.assistant';

const dependenciesOf = (project?: Manifest): Record<string, string> => ({
  ...project?.devDependencies,
  ...project?.dependencies,
});

const withSlashes = (file: string): string => file.replaceAll(path.sep, '/');

/** Where this copy came from, such as a tarball or a git URL. Whoever installed it, npx included, wrote that down. */
function ownSource(): string {
  const source =
    ownerFolder &&
    (dependenciesOf(manifestIn(ownerFolder))[NAME] ??
      manifestIn(ownerFolder, INSTALL_RECORD)?.packages?.[`node_modules/${NAME}`]?.resolved);
  if (source && !source.startsWith('file:')) return source;
  return `file:${withSlashes(source ? path.resolve(ownerFolder!, source.slice('file:'.length)) : packageFolder)}`;
}

/** Writes a file unless it is there, and says which. */
function writeNew(file: string, content: string, mode?: number): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: 'wx', mode });
    console.log(`Wrote ${file}`);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!existsSync(file)) throw new StartError(`${file} cannot be written (${code}): work in a folder of your own.`);
    console.log(`Kept ${file}, which was already there`);
  }
}

/** Writes a package.json if there is none, and gives the command that installs what the server lacks. */
function prepareProject(project: Manifest | undefined, serve: string): string {
  const needed = { ...(!isGlobal && { [NAME]: ownSource() }), ...testedVersions(SERVER_PACKAGES), ...STARTER_SERVER };
  if (project || isGlobal) {
    const listed = isGlobal ? {} : dependenciesOf(project);
    return installCommand(Object.fromEntries(Object.entries(needed).filter(([name]) => !listed[name])));
  }
  const manifest = { private: true, scripts: { start: `${NAME} ${serve}` }, dependencies: needed };
  writeNew('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
  return 'npm install';
}

export function run(file: string): void {
  const folder = path.dirname(file);
  const envFile = path.join(folder, ENV_FILE);
  const project = manifestIn('.');
  const schemaFile = path.join(isGlobal ? packageFolder : `node_modules/${NAME}`, 'dist/config.schema.json');
  const serve = `serve ${shellWord(file)}`;

  writeNew(file, starterConfig(withSlashes(path.relative(folder, schemaFile)), ENV_FILE));
  writeNew(envFile, starterVariables(), 0o600);
  writeNew(path.join(folder, 'files/welcome.txt'), 'The assistant can read and change the files in this folder.\n');
  const install = prepareProject(project, serve);

  console.log(`
1. Install the server's packages:
     ${install}
2. Name your model in ${envFile}: MODEL_URL, MODEL and, if it needs one, MODEL_KEY.
3. Start the server:
     ${OWN_COMMAND} ${serve}
4. In another terminal, run the command that it prints, and open the chat's link.
   Ask for "a file hello.txt that says hello", and confirm the call.`);
}
