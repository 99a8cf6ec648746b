import assert from 'node:assert/strict';
import { it } from 'node:test';
import { whenRoom } from '../../../src/assistant/loop/providers/ai-sdk/large-requests.js';
import { latch } from '../assistant/support/fixtures.js';

it('lets large requests to a model take turns, and small ones pass', async () => {
  const started: string[] = [];
  function ask(name: string, size: number) {
    const [release, controller] = [latch(), new AbortController()];
    const messages = [{ role: 'tool', results: [{ block: { content: 'x'.repeat(size) } }] }];
    async function* reply() {
      started.push(name);
      await release.reached;
      yield* [];
    }
    void whenRoom({ messages, signal: controller.signal } as never, reply()).next();
    return { end: release.open, abort: () => controller.abort() };
  }
  const startedSoFar = async () => (await new Promise(setImmediate), started.join(' '));

  const [first, second] = [ask('first', 15e6), ask('second', 30e6), ask('third', 15e6), ask('small', 1000)];
  assert.equal(await startedSoFar(), 'first small');
  first.end();
  assert.equal(await startedSoFar(), 'first small second');
  second.abort();
  assert.equal(await startedSoFar(), 'first small second third');
});
