// Turns a second and memory of one server process and of two, over HTTP on one PostgreSQL database.
// The clients are in this process, and so share the machine with the servers and the database.
import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { textOf } from '../node/server/support/bank.js';
import { answer, readRun, say } from '../node/server/support/wire.js';
import { startCluster } from '../postgres/support/cluster.js';
import { createDatabase } from '../postgres/support/database.js';
import { inParallel } from '../postgres/support/load.js';
import { heading, median, row } from './tables.js';
import { ANSWER, ASK, ASK_AND_WAIT } from './turn-server.js';

const STREAMS = Number(process.env.STREAMS ?? 1000);
const TURNS = Number(process.env.LOAD_TURNS ?? 300);
const ROUNDS = 5;
const CLIENTS = 32;

const agent = new Agent({ keepAlive: true });

async function startServer(database: string) {
  const child = fork(new URL('load-server.ts', import.meta.url), [database], {
    execArgv: ['--import', 'tsx', '--expose-gc'],
  });
  const died = once(child, 'exit').then(() => Promise.reject(new Error('The server ended.')));
  const reply = async () => (await Promise.race([once(child, 'message'), died]))[0];
  const url: string = await reply();
  return {
    /** Lighter than `fetch`, which would take a good part of the machine. */
    async post(body: object): Promise<IncomingMessage> {
      const sent = request(url, { agent, method: 'POST', headers: { 'content-type': 'application/json' } });
      return (await once(sent.end(JSON.stringify(body)), 'response'))[0];
    },
    usage: (wanted: 'cpu' | 'memory') => (child.send(wanted), reply()),
    stop: () => (child.kill(), died.catch(() => {})),
  };
}

type Server = Awaited<ReturnType<typeof startServer>>;

const sum = (figures: number[]): number => figures.reduce((total, each) => total + each, 0);

/** A message, its card, the approval and the answer. With two servers, the approval goes to the other one. */
async function takeTurn(servers: Server[], index: number): Promise<void> {
  const run = async (step: number, body: object) =>
    readRun(new Response(await text(await servers[(index + step) % servers.length]!.post(body))));
  const thread = randomUUID();
  const { interrupts } = await run(0, say(thread, ASK));
  if (textOf(await run(1, answer(thread, interrupts))) !== ANSWER) throw new Error('The payment was not answered.');
}

async function rateOf(servers: Server[]): Promise<{ rate: number; cpu: number }> {
  const spent = async () => sum(await Promise.all(servers.map(async (server) => (await server.usage('cpu')).cpu)));
  const [before, start] = [await spent(), performance.now()];
  await inParallel(TURNS, CLIENTS, (index) => takeTurn(servers, index));
  return { rate: (TURNS * 1000) / (performance.now() - start), cpu: ((await spent()) - before) / TURNS };
}

async function memoryOf(servers: Server[]): Promise<string> {
  const used = await Promise.all(servers.map((server) => server.usage('memory')));
  const [rss, heap] = ['rss', 'heapUsed'].map((figure) => (sum(used.map((each) => each[figure])) / 1e6).toFixed(0));
  return `${rss} (${heap})`;
}

/** Gives once the model has begun its answer. */
async function openStream(server: Server): Promise<IncomingMessage> {
  const response = await server.post(say(randomUUID(), ASK_AND_WAIT));
  for await (const piece of response.iterator({ destroyOnReturn: false })) {
    if (String(piece).includes('Thinking')) return response.resume();
  }
  throw new Error('A stream ended.');
}

async function measure(servers: Server[]): Promise<unknown[]> {
  await rateOf(servers);
  const idle = await memoryOf(servers);
  const streams = await inParallel(STREAMS, CLIENTS, (index) => openStream(servers[index % servers.length]!));
  const open = await memoryOf(servers);
  const rounds = await inParallel(ROUNDS, 1, () => rateOf(servers));
  if (streams.some((stream) => stream.complete || stream.destroyed)) throw new Error('A stream did not stay open.');
  for (const stream of streams) stream.destroy();
  return [
    median(rounds.map(({ rate }) => rate)).toFixed(0),
    median(rounds.map(({ cpu }) => cpu)).toFixed(1),
    idle,
    open,
  ];
}

export async function printLoad(): Promise<void> {
  const cluster = await startCluster();
  try {
    const memory = ['Resident MB (heap), idle', `With ${STREAMS.toLocaleString('en')} open streams`];
    heading('Server processes', 'Confirmed turns a second', 'Server CPU ms a turn', ...memory);
    for (const count of [1, 2]) {
      const database = await createDatabase(cluster.url);
      const servers = await inParallel(count, 1, () => startServer(database));
      row(count, ...(await measure(servers).finally(() => Promise.all(servers.map((server) => server.stop())))));
    }
  } finally {
    agent.destroy();
    await cluster.stop();
  }
}
