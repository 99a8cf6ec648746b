// A terminal sends Ctrl+C to a whole process group, and the official client starts a program in ours. The program would
// then end in the middle of a call that the server is still waiting for.
import { existsSync } from 'node:fs';
import path from 'node:path';

interface Program {
  command: string;
  args?: string[];
  env: Record<string, string>;
  cwd: string;
}

/** Carries the program's NODE_OPTIONS past the launcher, which would otherwise obey them too. */
const CARRIED_OPTIONS = 'TOOL_CONFIRMATION_NODE_OPTIONS';

/**
 * Runs a program in a group of its own, on the same streams. It ends that whole group when it is told to end, or when it
 * has lost its parent: behind a shell or npx, the real program may outlive the one that was started. The client may kill
 * the launcher a second after SIGTERM, so it waits less than that.
 */
const LAUNCHER = `
  const [command, ...args] = process.argv.slice(1);
  const { ${CARRIED_OPTIONS}: NODE_OPTIONS, ...inherited } = process.env;
  const parent = process.ppid;
  const env = { ...inherited, NODE_OPTIONS };
  const child = require('node:child_process').spawn(command, args, { stdio: 'inherit', detached: true, env });
  const signalGroup = (signal) => {
    try {
      process.kill(-child.pid, signal);
    } catch {
      // The group has ended.
    }
  };
  let ending;
  const end = () => {
    signalGroup('SIGTERM');
    ending ??= setTimeout(() => (signalGroup('SIGKILL'), process.exit(1)), 800);
  };
  child.on('exit', (code) => ending || process.exit(code ?? 1));
  child.on('error', (error) => (console.error(error.message), process.exit(1)));
  process.on('SIGINT', () => {}).on('SIGTERM', end).on('SIGHUP', end).on('SIGQUIT', end);
  setInterval(() => process.ppid === parent || end(), 1000);`;

function isInstalled({ command, env, cwd }: Program): boolean {
  const folders = command.includes('/') ? [''] : (env.PATH ?? process.env.PATH ?? '').split(path.delimiter);
  return folders.some((folder) => existsSync(path.resolve(cwd, folder, command)));
}

/** The same program, out of reach of Ctrl+C. Windows has no such groups, and a missing program is for the client to report. */
export function inOwnGroup(program: Program): Program {
  if (process.platform === 'win32' || !isInstalled(program)) return program;
  const { command, args = [] } = program;
  const { NODE_OPTIONS: options, ...env } = program.env;
  if (options) env[CARRIED_OPTIONS] = options;
  return { ...program, command: process.execPath, args: ['-e', LAUNCHER, '--', command, ...args], env };
}
