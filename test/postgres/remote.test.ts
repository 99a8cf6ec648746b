// Processes that share a ledger, in front of the stock AI SDK server, which runs every approval that it is sent.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { after, before, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { install } from '../../scripts/install.js';
import { startBackend, type Backend } from '../backends/start.js';
import { answer, post, readRun, say, type Wire } from '../node/server/support/wire.js';
import { startCluster, type Cluster } from './support/cluster.js';

let cluster: Cluster;
let agent: Backend;
let survivor: Front;
const fronts: Front[] = [];

type Front = Awaited<ReturnType<typeof startFront>>;

async function startFront() {
  const args = [cluster.url, agent.endpoint];
  const child = fork(new URL('support/front.ts', import.meta.url), args, { execArgv: ['--import', 'tsx'] });
  const exited = once(child, 'exit');
  const [url] = await Promise.race([once(child, 'message'), exited.then(() => assert.fail('It never listened.'))]);
  const front = {
    run: (body: Wire) => readRun(fetch(post(url, body))),
    kill: () => (child.kill('SIGKILL'), exited),
    dieBeforeSending: () => (child.send('die'), once(child, 'message')),
  };
  fronts.push(front);
  return front;
}

before(async () => {
  install('test/backends');
  [cluster, agent] = await Promise.all([startCluster(), startBackend('ai-sdk-7')]);
  survivor = await startFront();
});
after(async () => {
  await Promise.all(fronts.map((front) => front.kill()));
  await Promise.all([cluster.stop(), agent.stop()]);
});

async function approvalFrom(front: Front, recipient = 'Slowpoke'): Promise<Wire> {
  const threadId = randomUUID();
  return answer(threadId, (await front.run(say(threadId, `Transfer $200 to ${recipient}`))).interrupts);
}

/** Sends five copies at once, in turn to each process, and gives what each was told. */
const fiveTimes = (approval: Wire, ...to: Front[]): Promise<string[]> =>
  Promise.all(
    [0, 1, 2, 3, 4].map((index) =>
      to[index % to.length]!.run(approval).then(
        ({ statuses }) => statuses.join(),
        () => 'cut off',
      ),
    ),
  );

async function expectNextCallRunsAlone({ threadId }: Wire): Promise<void> {
  const { interrupts } = await survivor.run(say(threadId, 'Transfer $300 to Eve'));
  await survivor.run(answer(threadId, interrupts));
  assert.deepEqual(await agent.takeLedger(), [{ tool: 'transfer_funds', args: { amount: 300, recipient: 'Eve' } }]);
}

it('an approval that is sent five times at once runs once, across two processes and after one is killed', async () => {
  const other = await startFront();
  const [first, second] = [await approvalFrom(other), await approvalFrom(other)];
  assert.deepEqual(await fiveTimes(first, other, survivor), Array(5).fill('succeeded'));
  assert.equal((await agent.takeLedger()).length, 1);

  await other.kill();
  assert.deepEqual(await fiveTimes(first, survivor), Array(5).fill('succeeded'));
  assert.deepEqual(await agent.takeLedger(), []);
  assert.deepEqual(await fiveTimes(second, survivor), Array(5).fill('succeeded'));
  assert.equal((await agent.takeLedger()).length, 1);
});

it('a kill while the tool runs leaves the call unknown, and it is never sent again', async () => {
  const doomed = await startFront();
  const approval = await approvalFrom(doomed, 'Sleeper');
  const told = fiveTimes(approval, doomed);
  let runs: number;
  while (!(runs = (await agent.takeLedger()).length)) await sleep(10);
  await doomed.kill();
  assert.deepEqual(await told, Array(5).fill('cut off'));
  assert.deepEqual(await fiveTimes(approval, survivor), Array(5).fill('unknown'));
  assert.equal(runs + (await agent.takeLedger()).length, 1);
  await expectNextCallRunsAlone(approval);
});

it('a kill just before the decision is sent runs nothing, then or later', async () => {
  const doomed = await startFront();
  const approval = await approvalFrom(doomed);
  await doomed.dieBeforeSending();
  assert.deepEqual(await fiveTimes(approval, doomed), Array(5).fill('cut off'));
  assert.deepEqual(await fiveTimes(approval, survivor), Array(5).fill('unknown'));
  await expectNextCallRunsAlone(approval);
});
