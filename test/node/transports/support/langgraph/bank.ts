// What the tests of LangGraph share. Its servers in JavaScript and in Python have the same graphs.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, before, beforeEach } from 'node:test';
import type { Execution } from '../../../../backends/start.js';
import { Client } from '../client.js';

interface Server {
  endpoint: string;
  takeLedger(): Execution[] | Promise<Execution[]>;
  stop(): Promise<void>;
}

export const transfer = (amount: number, recipient: string) => ({
  tool: 'transfer_funds',
  args: { amount, recipient },
});
export const BOB = 'Transfer $200 to Bob';
export const BOTH = 'Transfer $500 to Charlie and close account ACC123';
export const GREETING = ['Hello! I can transfer funds and close accounts.'];

/** Starts a server for the tests of a file. */
export function bankOn(language: 'JavaScript' | 'Python', start: () => Promise<Server>) {
  let server: Server;
  const takeLedger = async () => server.takeLedger();
  before(async () => void (server = await start()));
  after(() => server.stop());
  beforeEach(async () => void (await takeLedger()));

  const optionsFor = (assistantId: string) =>
    ({ protocol: 'langgraph', endpoint: server.endpoint, assistantId, userId: randomUUID() }) as const;
  const assertRan = async (...runs: Execution[]) => assert.deepEqual(await takeLedger(), runs);

  async function asking(graph: string, text: string): Promise<Client> {
    const client = new Client(optionsFor(graph));
    assert.equal((await client.send(text)).error, undefined);
    return client;
  }

  async function assertGoesOn(client: Client): Promise<void> {
    const reply = await client.send('Hello');
    assert.deepEqual([reply.error, reply.notices, reply.of('request'), reply.texts], [undefined, [], [], GREETING]);
    await assertRan();
  }

  return { language, takeLedger, optionsFor, assertRan, asking, assertGoesOn };
}

export type Bank = ReturnType<typeof bankOn>;
