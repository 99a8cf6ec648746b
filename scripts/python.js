// Python environments for the tests. On the command line, it runs Ruff with the arguments given.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { root } from './install.js';

const ENVIRONMENTS = path.resolve(root, process.env.TOOL_CONFIRMATION_VENVS ?? '.cache/venvs');

function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit' });
  if (error) throw new Error(`${program} could not be started (${error.code}). Is it installed?`);
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed.`);
}

/** Installs a folder's pinned requirements, unless they are already there, and gives that environment's Python. */
export function installPython(relativeFolder) {
  const requirements = path.join(root, relativeFolder, 'requirements.txt');
  const environment = path.join(ENVIRONMENTS, path.basename(relativeFolder));
  const python = path.join(environment, 'bin', 'python');
  const stamp = path.join(environment, '.installed');
  const wanted = readFileSync(requirements, 'utf8');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return python;

  console.log(`Installing the packages of ${path.relative(root, requirements)}`);
  rmSync(stamp, { force: true });
  if (spawnSync('uv', ['--version']).error) {
    run('python3', '-m', 'venv', '--clear', environment);
    run(python, '-m', 'pip', 'install', '--quiet', '--no-deps', '--no-compile', '--requirement', requirements);
  } else {
    run('uv', 'venv', '--quiet', '--allow-existing', environment);
    run('uv', 'pip', 'sync', '--quiet', '--python', python, requirements);
  }
  writeFileSync(stamp, wanted);
  return python;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    run(installPython('test/backends/python/ruff'), '-m', 'ruff', ...process.argv.slice(2));
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}
