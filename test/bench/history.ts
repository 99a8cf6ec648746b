// What long conversations cost: "hi" after 40 results of 97 kB, alone and in twenty chats at once, on a 256 MB heap.
// The server is a process of its own on PostgreSQL. Its provider is the AI SDK's, and a script stands in for the model.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import { aiSdkProvider } from '../../src/ai-sdk.js';
import { scriptedProvider } from '../../src/core.js';
import { sqlLedger } from '../../src/server.js';
import { pay } from '../node/assistant/support/fixtures.js';
import { bank, textOf } from '../node/server/support/bank.js';
import { storedFor } from '../node/server/support/database.js';
import { serve } from '../node/server/support/serve.js';
import { say } from '../node/server/support/wire.js';
import { startCluster } from '../postgres/support/cluster.js';
import { connect, createDatabase } from '../postgres/support/database.js';

const RESULTS = 40;
const CHATS = 20;
const HEAP_MB = 256;
const OUTPUTS = {
  text: 'Thirty characters of an order. '.repeat(3129),
  list: Array.from({ length: 1630 }, (_, index) => ({
    id: 1000 + index,
    name: 'Ann Lee',
    total: 12.5,
    status: 'paid',
  })),
};

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

async function measure(place: string, baseURL: string): Promise<void> {
  const { client, close } = await connect(place);
  const provider = aiSdkProvider({ model: createOpenAICompatible({ name: 'scripted', baseURL })('scripted') });
  const { run } = bank({ ledger: await sqlLedger(client), assistant: { provider, onError: console.error } });
  const greet = async (thread: string, text: string) => {
    if (textOf(await run(say(thread, text))) !== 'Hello.') throw new Error('The chat did not go on.');
  };
  const costs: number[] = [];
  for (let count = 0; count < 7; count++) {
    const start = process.cpuUsage();
    await greet('t0', 'hi');
    const { user, system } = process.cpuUsage(start);
    costs.push(Math.round((user + system) / 1000));
  }
  let peak = 0;
  const sampling = setInterval(() => (peak = Math.max(peak, getHeapStatistics().used_heap_size)), 5);
  await Promise.all(Array.from({ length: CHATS }, (_, index) => greet(`t${index}`, 'together')));
  clearInterval(sampling);
  const median = costs.sort((a, b) => a - b)[costs.length >> 1];
  console.log(`  "hi" takes ${median} ms of CPU. ${CHATS} at once: the heap peaks at ${megabytes(peak)} MB.`);
  await close();
}

/** It takes two seconds over "together", so that those chats overlap. */
function slowModel() {
  return serve(async (request, response) => {
    let tail = '';
    for await (const chunk of request) tail = (tail + chunk).slice(-2000);
    if (tail.includes('together')) await sleep(2000);
    const choices = [{ index: 0, delta: { content: 'Hello.' }, finish_reason: 'stop' }];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
  });
}

async function fill(place: string, output: unknown): Promise<number> {
  const { client, close } = await connect(place);
  const provider = scriptedProvider(({ text, results }) => (results.length ? 'Done.' : { calls: JSON.parse(text) }));
  const { run } = bank({ ledger: await sqlLedger(client), tool: { handler: () => output }, assistant: { provider } });
  for (let count = 0; count < RESULTS; count += 4) await run(say('t0', pay(1, 2, 3, 4)));
  const { length } = await storedFor(client, 'ann');
  const copies = `generate_series(1, ${CHATS - 1}) AS n`;
  await client.query(`INSERT INTO tool_confirmation_messages (user_id, conversation_id, position, message)
    SELECT user_id, 't' || n, position, message FROM tool_confirmation_messages, ${copies}`);
  await client.query(`INSERT INTO tool_confirmation_calls (user_id, conversation_id, call_id, version, tool, status, record)
    SELECT user_id, 't' || n, call_id, version, tool, status, record FROM tool_confirmation_calls, ${copies}`);
  await close();
  return length;
}

if (process.argv[2]) {
  await measure(process.argv[2], process.argv[3]!);
} else {
  const cluster = await startCluster();
  try {
    for (const [kind, output] of Object.entries(OUTPUTS)) {
      const place = await createDatabase(cluster.url);
      const size = RESULTS * JSON.stringify(output).length;
      console.log(
        `As ${kind}: ${megabytes(size)} MB of results is stored as ${megabytes(await fill(place, output))} MB.`,
      );
      const model = await slowModel();
      const execArgv = ['--import', 'tsx', `--max-old-space-size=${HEAP_MB}`];
      const [code] = await once(fork(new URL(import.meta.url), [place, model.url], { execArgv }), 'exit');
      model.close();
      if (code !== 0) throw new Error('The server died.');
    }
  } finally {
    await cluster.stop();
  }
}
