import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Whether every package that the lock file always wants is there, in its locked version. */
function matchesLock(folder, lock) {
  return Object.entries(JSON.parse(lock).packages).every(([place, { version, optional, link }]) => {
    if (!place || optional || link) return true;
    const manifest = path.join(folder, place, 'package.json');
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  });
}

/** Installs a folder's locked packages, unless they are already there. */
export function install(relativeFolder = '.') {
  const folder = path.join(root, relativeFolder);
  const lock = readFileSync(path.join(folder, 'package-lock.json'), 'utf8');
  const stamp = path.join(folder, 'node_modules', '.installed');
  const hash = createHash('sha256').update(lock).digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return;

  if (!matchesLock(folder, lock)) {
    console.log(`Installing the packages of ${path.join(relativeFolder, 'package.json')}`);
    const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
    const { status } = spawnSync(command, { cwd: folder, shell: true, stdio: 'inherit' });
    if (status !== 0) process.exit(status ?? 1);
  }
  writeFileSync(stamp, hash);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) install(process.argv[2]);
