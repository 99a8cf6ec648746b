#!/usr/bin/env node
/// <reference types="node" />
import { runCommand } from './dispatch.js';
import { StartError } from './start-error.js';

try {
  await runCommand(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof StartError)) throw error;
  // What had started by then, such as a pool of connections, must not keep the process alive.
  process.stderr.write(`${error.message}\n`, () => process.exit(1));
}
