import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { withPageTools } from '../../../src/assistant/page/page-tools.js';
import { createAssistant, type Provider, type Transport, type Turn } from '../../../src/core.js';
import { stringify } from '../../../src/model/json/json.js';
import { Client } from './support/client.js';
import { historian, latch, parrot, pay, payTool, until, type PayOverrides } from './support/fixtures.js';
import { inBothHomes, type Witness } from './support/homes.js';

const ungated = (overrides: PayOverrides) => payTool({ suggestConfirmation: false, ...overrides }).tool;
const statuses = async (client: Witness) => (await client.stored()).calls.map(({ status }) => status).join(' ');
const never = () => new Promise<never>(() => {});
const turnOfEvents = () => new Promise<void>((resolve) => setImmediate(resolve));

inBothHomes('A handler that outlasts its timeout', (start) => {
  it('is aborted and unknown, until its result reaches the ledger, the client and the model', async () => {
    const release = latch();
    let signal!: AbortSignal;
    const tool = ungated({
      timeout: 10,
      handler: (_, call) => (({ signal } = call), release.reached.then(() => 'Paid late.')),
    });
    const client = await start([tool], { provider: historian });
    const heard = await client.send(pay(1));
    assert.deepEqual([heard.ends[0]!.status, signal.reason.name], ['unknown', 'TimeoutError']);
    assert.match((await client.send('And?')).text, /outcome is unknown/);

    release.open();
    await until(async () => (await statuses(client)) === 'succeeded');
    const later = await client.send('And now?');
    assert.deepEqual([later.text, later.ends.map(({ status }) => status)], ['Paid late.', ['succeeded']]);
  });

  it('stays unknown where it only gives way to the signal, and cannot ask any more', async () => {
    const tool = ungated({
      timeout: 10,
      async handler({ amount }, call) {
        await new Promise((resolve) => call.signal.addEventListener('abort', resolve));
        if (amount === 1) call.signal.throwIfAborted();
        call.ask();
      },
    });
    const client = await start([tool], { concurrency: 1 });
    await client.send(pay(1));
    assert.equal((await client.send(pay(2))).request, undefined);
    await until(async () => (await statuses(client)) === 'unknown stopped');
  });
});

inBothHomes('Stop', (start) => {
  it('ends a call whose card it kept from being shown', async () => {
    const started = latch();
    const tool = ungated({
      suggestConfirmation: ({ amount }) => amount > 1,
      handler: (_, { signal }) =>
        new Promise((_, reject) => (started.open(), (signal.onabort = () => reject(signal.reason)))),
    });
    const client = await start([tool]);
    void started.reached.then(() => client.stop());
    await client.send(pay(1, 2)).catch(() => {});
    await until(async () => (await statuses(client)) === 'stopped stopped');
  });

  it('ends the calls of a reply that it cut short, and leaves their ids alone', async () => {
    const call = { id: 'call_0', name: 'pay', args: { amount: 1, to: 'Bob' } };
    let replies = 0;
    const provider: Provider = {
      name: 'Scripted',
      async *respond(prompt) {
        yield* parrot.respond(prompt);
        if (!replies++) await until(() => prompt.signal.aborted);
      },
    };
    const client = await start([ungated({})], { provider });
    client.onEvent = (event) => event.type === 'call' && event.config && client.stop();
    await client.send(stringify([call])).catch(() => {});
    await until(async () => (await statuses(client)) === 'stopped');
    client.onEvent = undefined;
    assert.equal((await client.send(stringify([call]))).text, 'Paid 1.');
  });
});

describe('Something that hangs', () => {
  /** Moves the clock on in steps until the work is done, and gives its result and the seconds that passed. */
  function clock(t: TestContext) {
    t.mock.timers.enable({ apis: ['setTimeout', 'setInterval', 'Date'] });
    return async <T>(work: Promise<T>, step = 100): Promise<[T, number]> => {
      const began = Date.now();
      const settled = Promise.allSettled([work]);
      while (!(await Promise.race([settled, turnOfEvents()]))) t.mock.timers.tick(step);
      return [await work, Math.floor((Date.now() - began) / 1000)];
    };
  }
  const clientOf = (overrides: PayOverrides) =>
    new Client(createAssistant({ tools: [ungated(overrides)], provider: historian, concurrency: 1, onError() {} }));

  it('has five minutes in a handler, and half a minute in a check', async (t) => {
    const pass = clock(t);
    const [handled, long] = await pass(clientOf({ handler: never }).send(pay(1)), 1000);
    const [checked, short] = await pass(clientOf({ permission: never }).send(pay(1)), 1000);
    assert.deepEqual([handled.ends[0]!.status, long, checked.ends[0]!.status, short], ['unknown', 300, 'declined', 30]);
  });

  it('lets a new message through, and what waited behind it never starts', async (t) => {
    const pass = clock(t);
    const release = latch();
    let runs = 0;
    const client = clientOf({ handler: () => (runs++, release.reached.then(() => 'Paid late.')) });
    const first = client.send(pay(1, 2));
    await turnOfEvents();
    const [heard, seconds] = await pass(client.send('Hello?'));
    assert.deepEqual([heard.ends.map(({ status }) => status), seconds], [['unknown', 'stopped'], 3]);
    release.open();
    await pass(first);
    assert.match((await client.send('And now?')).text, /^Paid late\.\|The call was stopped/);
    assert.equal(runs, 1);
  });

  it('lets a cancellation through, which ends the exchange too', async (t) => {
    const pass = clock(t);
    const assistant = createAssistant({ tools: [ungated({ handler: never })], provider: parrot });
    const session = { conversationId: 't', user: 'ann', ledger: new MemoryLedger() };
    const steps = [{ id: 'a', name: 'pay', args: { amount: 1, to: 'Bob' } }];
    const { request } = await assistant.proposePlan({ id: 'p', title: 'Pay', steps }, session);
    const decisions = request!.tools.map(({ id }) => ({ id, approved: true }));
    const running = assistant.executePlan({ requestId: request!.id!, decisions }, session);
    await turnOfEvents();
    const [, seconds] = await pass(Promise.all([running, assistant.cancelSession(session)]));
    assert.deepEqual([(await session.ledger.listCalls(session))[0]!.status, seconds], ['unknown', 3]);
  });
});

it('refuses a timeout that is no time', () => {
  for (const timeout of [0, NaN, '5000']) assert.throws(() => payTool({ timeout }), /timeout must be/);
});

it("passes on a backend's id and record, with the page's own word on its calls", async (t) => {
  t.mock.method(console, 'error', () => {});
  const release = latch();
  const asked: unknown[] = [];
  const backend: Transport = {
    ...createAssistant({ tools: [], provider: parrot }),
    id: 'shop',
    async check({ callIds }, { state }) {
      asked.push(callIds, Object.keys(state!));
      return ['mine', 'theirs'].map((id) => ({ id, name: 'pay', args: {}, status: 'pending' }));
    },
  };
  const client = new Client(withPageTools(backend, [ungated({ timeout: 10, handler: () => release.reached })]));
  await client.send(stringify([{ id: 'mine', name: 'pay', args: { amount: 1, to: 'Bob' } }]));
  release.open();
  await turnOfEvents();

  const turn = {
    conversationId: client.conversationId,
    state: JSON.parse(client.state!),
    signal: new AbortController().signal,
  };
  const calls = await client.transport.check!({ callIds: ['mine', 'theirs'] }, turn as Turn);
  assert.deepEqual(
    calls!.map(({ id, status }) => `${id} ${status}`),
    ['theirs pending', 'mine succeeded'],
  );
  assert.deepEqual([client.transport.id, asked], ['shop', [['theirs'], ['calls', 'messages']]]);
  assert.equal((await client.send('And?')).ends[0]!.status, 'succeeded');
});
