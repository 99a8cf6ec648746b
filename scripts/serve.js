// `npm run serve -- FILE`: the command's `serve` in a clone. It builds first, if the sources are newer than the build.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { install, root } from './install.js';

const changedAt = (file) => statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

install();
const sources = readdirSync(path.join(root, 'src'), { recursive: true }).map((file) => path.join('src', file));
// The build writes this file after all that the command needs.
const builtAt = changedAt('dist/config.schema.json');
if ([...sources, 'package-lock.json'].some((file) => changedAt(file) > builtAt)) {
  console.error('Building the package');
  const { DIST, ...env } = process.env;
  execSync('npm run --silent build', { cwd: root, env, stdio: 'inherit' });
}

// npm runs a script in the package's folder, but FILE was typed in another.
process.chdir(process.env.INIT_CWD ?? '.');
process.argv.splice(2, 0, 'serve');
await import('../dist/lib/cli/bin.js');
