import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

/** A tool execution that really happened. */
export interface Execution {
  tool: string;
  args: Record<string, unknown>;
}

/** How to start each server, and how to reach it. */
export const BACKENDS = {
  emissary: { command: ['emissary.js'], protocol: 'emissary', path: '', assistantId: 'bank' },
  adk: { command: ['adk.js'], protocol: 'adk', path: '', assistantId: 'bank' },
  'ai-sdk-7': { command: ['ai-sdk.js'], protocol: 'ai-sdk', path: '/api/chat' },
  'ai-sdk-6': { command: ['ai-sdk.js', '--v6'], protocol: 'ai-sdk', path: '/api/chat' },
  'ai-sdk-signed': { command: ['ai-sdk.js', '--signed'], protocol: 'ai-sdk', path: '/api/chat' },
  tanstack: { command: ['tanstack.js'], protocol: 'ag-ui', path: '/agent' },
  strands: { command: ['strands/with-ledger.js'], protocol: 'ag-ui', path: '/agent' },
  langgraph: { command: ['langgraph/server.js'], protocol: 'langgraph', path: '', assistantId: 'bank' },
} as const;

export type BackendName = keyof typeof BACKENDS;

export interface Backend {
  protocol: (typeof BACKENDS)[BackendName]['protocol'];
  endpoint: string;
  assistantId?: string;
  /** The executions since the last call of this. */
  takeLedger(): Promise<Execution[]>;
  stop(): Promise<void>;
}

/** Runs a server's script, and waits until it prints its address. */
export async function startScript(args: readonly string[], env = {}): Promise<{ url: string; stop(): Promise<void> }> {
  const cwd = fileURLToPath(new URL('.', import.meta.url));
  const child = spawn(process.execPath, ['--import', './lib/offline.js', ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'exit');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    const listen = (data: Buffer): void => {
      const [, address] = /listening on (\S+)\n/i.exec((output += data)) ?? [];
      if (address) resolve(address);
    };
    child.stdout.on('data', listen);
    child.stderr.on('data', listen);
    void exited.then(() => reject(new Error(`${args.join(' ')} ended before it listened:\n${output}`)));
  });
  return {
    url,
    async stop() {
      child.kill();
      await exited;
    },
  };
}

/** Starts a real server on a free port of the loopback address. */
export async function startBackend(name: BackendName): Promise<Backend> {
  const { command, path, ...rest } = BACKENDS[name];
  const { url, stop } = await startScript(command);
  return {
    ...rest,
    endpoint: url + path,
    stop,
    takeLedger: async () => (await (await fetch(`${url}/ledger`, { method: 'DELETE' })).json()) as Execution[],
  };
}
