import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { post, readRun, type RunRead, type Wire } from '../../node/server/support/wire.js';

/** A server process that is started again when it is killed. */
export class Instance {
  kills = 0;
  #child!: ChildProcess;
  #url!: Promise<string>;
  #stopping = false;

  constructor(private readonly args: string[]) {
    this.#start();
  }

  #start(): void {
    const child = (this.#child = fork(new URL('payer.ts', import.meta.url), this.args, {
      execArgv: ['--import', 'tsx'],
    }));
    this.#url = new Promise((resolve, reject) => {
      child.once('message', resolve);
      child.once('exit', () => reject(new Error('The server ended before it listened.')));
    });
    child.once('exit', (_, signal) => {
      if (this.#stopping || signal !== 'SIGKILL') return;
      this.kills++;
      this.#start();
    });
  }

  dieAfter(runs: number): void {
    this.#child.send(runs);
  }

  async post(body: Wire, user = 'ann', route = ''): Promise<Response> {
    return fetch(post(`${await this.#url}/${route}`, body, { 'x-user': user }));
  }

  run(body: Wire): Promise<RunRead> {
    return readRun(this.post(body));
  }

  async stop(): Promise<void> {
    this.#stopping = true;
    if (this.#child.kill('SIGKILL')) await once(this.#child, 'exit');
  }
}
