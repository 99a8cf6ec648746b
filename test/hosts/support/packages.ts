import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { cp, mkdtemp, readdir, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { root } from '../../../scripts/install.js';

// Outside the checkout, nothing can fall back on the checkout's own node_modules.
export const scratch = await mkdtemp(path.join(tmpdir(), 'hosts-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

const { DIST, ...inherited } = process.env;
export const env = { ...inherited, NG_CLI_ANALYTICS: 'false', NEXT_TELEMETRY_DISABLED: '1', DO_NOT_TRACK: '1' };

/** Runs a program, and gives what it printed whether or not it failed. */
export function attempt(cwd: string, program: string, ...args: string[]): Promise<{ ok: boolean; output: string }> {
  return new Promise((resolve) => {
    execFile(program, args, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      resolve({ ok: !error, output: stripVTControlCharacters(stdout + stderr) }),
    );
  });
}

/** Runs a program that must succeed. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const { ok, output } = await attempt(cwd, program, ...args);
  assert.ok(ok, `${program} ${args.join(' ')} failed:\n${output}`);
  return output;
}

/** A copy of the working tree, without what git ignores. */
export async function copyOfCheckout(name: string): Promise<string> {
  const copy = path.join(scratch, name);
  const files = (await run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files.filter((file) => file && existsSync(path.join(root, file)))) {
    await cp(path.join(root, file), path.join(copy, file));
  }
  return copy;
}

/** Packs the package, from a copy since packing builds. Set TARBALL to test one that exists. */
export async function pack(): Promise<string> {
  if (process.env.TARBALL) return path.resolve(process.env.TARBALL);
  const copy = await copyOfCheckout('packed');
  await symlink(path.join(root, 'node_modules'), path.join(copy, 'node_modules'));
  await run(copy, 'npm', 'pack', '--ignore-scripts=false');
  return path.join(
    copy,
    (await readdir(copy)).find((file) => file.endsWith('.tgz'))!,
  );
}

/** Copies a folder of test/hosts out of the checkout. */
export async function copyOut(folder: string): Promise<string> {
  const copy = path.join(scratch, folder);
  const filter = (file: string): boolean => path.basename(file) !== 'node_modules';
  await cp(path.join(root, 'test/hosts', folder), copy, { recursive: true, filter });
  return copy;
}

/** Installs a folder's locked packages, and the tarball. */
export function installTarball(folder: string, tarball: string): Promise<string> {
  return run(folder, 'npm', 'install', '--include=dev', '--ignore-scripts', '--prefer-offline', '--no-audit', tarball);
}
