import assert from 'node:assert/strict';
import { it } from 'node:test';
import { inOwnGroup } from '../../../src/cli/assistant/own-group.js';
import { folderWith, launchProgram } from './support/command.js';

/** It ignores SIGTERM and the end of its input. Its last resort is to end by itself, with a word. */
const STUBBORN = `process.on('SIGTERM', () => {}); console.log('ready'); setTimeout(() => console.log('left behind'), 15000);`;
const cwd = folderWith({ 'stubborn.cjs': STUBBORN, 'setup.cjs': 'console.log("set up")' });

function commandLine(command: string, args: string[], env = {}) {
  const program = inOwnGroup({ command, args, env, cwd });
  return { line: [program.command, ...program.args!], options: { cwd, env: program.env } };
}

it("passes on a program's arguments, variables, errors and exit code, and takes none of its Node options", async () => {
  const script = 'console.error(JSON.stringify([process.argv.slice(1), process.env.KEY])); process.exit(3)';
  const env = { KEY: 'k', NODE_OPTIONS: '--require ./setup.cjs' };
  const { line, options } = commandLine('node', ['-e', script, '--', '--help', 'a b', '$HOME'], env);
  assert.deepEqual(await launchProgram(line, options).ended, {
    code: 3,
    stdout: 'set up\n',
    stderr: '[["--help","a b","$HOME"],"k"]\n',
  });
});

// `ended` resolves once every process that shares the output has ended.
for (const signal of ['SIGTERM', 'SIGQUIT', 'SIGKILL']) {
  it(`leaves nothing behind after ${signal}, though a shell stands before a program that will not end`, async () => {
    const { line, options } = commandLine('sh', ['-c', 'node stubborn.cjs; true']);
    const asChild = signal === 'SIGKILL' ? ['sh', '-c', '"$@"; true', 'sh'] : [];
    const { pid, prints, ended } = launchProgram([...asChild, ...line], options);
    await prints(/(ready)/);
    process.kill(pid, signal);
    const { stdout, stderr } = await ended;
    assert.deepEqual([stdout, stderr], ['ready\n', '']);
  });
}
