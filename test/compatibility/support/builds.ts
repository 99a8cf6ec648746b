import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../../scripts/install.js';

const RELEASE_COMMIT = 'e8c039d';

/** Builds the first release from the repository's history, once, and gives its `dist` folder. */
export function buildRelease(): string {
  const cwd = path.join(root, '.cache', 'releases', RELEASE_COMMIT);
  const stamp = path.join(cwd, '.built');
  if (!existsSync(stamp)) {
    const archive = spawnSync('git', ['archive', RELEASE_COMMIT], { cwd: root, maxBuffer: Infinity });
    if (archive.status !== 0) {
      throw new Error(
        `The first release is built from commit ${RELEASE_COMMIT}, which git could not read here. ` +
          `In a shallow clone, run "git fetch --unshallow". ${archive.error?.message ?? archive.stderr}`,
      );
    }
    rmSync(cwd, { recursive: true, force: true });
    mkdirSync(cwd, { recursive: true });
    execFileSync('tar', ['-x'], { cwd, input: archive.stdout });
    for (const script of ['scripts/build.js', 'scripts/manifest/build.js']) {
      execFileSync(process.execPath, [script], { cwd, stdio: 'inherit', env: { ...process.env, DIST: 'dist' } });
    }
    writeFileSync(stamp, '');
  }
  return path.join(cwd, 'dist');
}

/** Imports an entry of a build, such as `core`. */
export const entryOf = (dist: string, name: string) => import(pathToFileURL(path.join(dist, 'lib', `${name}.js`)).href);
