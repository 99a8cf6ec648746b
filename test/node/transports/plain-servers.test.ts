import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import type { Protocol } from './support/client.js';
import { adkEvent, adkGate, agUiCall, agUiPause, FINISHED, INTERRUPT, SCRIPTS } from './support/frames.js';
import { scripted, streamOf, unavailable, type Body } from './support/network.js';

/** A backend that gives every call and every gate the same id. */
async function asked(test: TestContext, protocol: Protocol) {
  const { client, network } = scripted(test, protocol);
  const answer = (body: string): void => network.next(streamOf([body]));
  answer(SCRIPTS[protocol].asks('{"amount":1}'));
  await client.send('Pay');
  return { client, network, answer, ...SCRIPTS[protocol] };
}

for (const protocol of ['adk', 'ai-sdk', 'ag-ui'] as const) {
  describe(`${protocol}, where the server uses its ids again`, () => {
    it('asks anew after each question', async (test) => {
      const { client, answer, asks, says, succeeds } = await asked(test, protocol);
      answer(says('As you wish'));
      await client.decide([false]);
      for (const question of ['Pay after all', 'Once more']) {
        answer(asks('{"amount":1}'));
        assert.equal((await client.send(question)).of('request').length, 1);
        answer(succeeds());
        assert.deepEqual((await client.decide([true])).statuses, ['succeeded']);
      }
    });

    it('asks anew when the arguments have changed', async (test) => {
      const { client, answer, asks, succeeds } = await asked(test, protocol);
      answer(asks('{"amount":2}'));
      await client.decide([true]);
      assert.deepEqual(client.request.calls[0]!.config, { amount: 2 });
      answer(succeeds());
      assert.deepEqual((await client.decide([true])).statuses, ['succeeded']);
    });
  });
}

describe('servers that say little', () => {
  it('ADK answers only the gates of the latest request with an id', async (test) => {
    const { client, network } = scripted(test, 'adk');
    for (const ids of [['a', 'b'], ['a']]) {
      network.stream(adkEvent(ids.map((id) => adkGate({}, {}, id))));
      await client.send('Pay');
    }
    network.stream(adkEvent([{ text: 'Done' }]));
    await client.decide([true]);
    const answered = network.last.body.newMessage.parts.map((part: Body) => part.functionResponse.id);
    assert.deepEqual(answered, ['gate-a']);
  });

  it('AG-UI keeps an open call that a snapshot leaves out', async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    const snapshot = { type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'q', role: 'user', content: 'Pay' }] };
    network.stream(...agUiCall('{"amount":1}'), snapshot, agUiPause(INTERRUPT));
    await client.send('Pay');
    const { name, config } = client.request.calls[0]!;
    assert.deepEqual([name, config], ['pay', { amount: 1 }]);
  });

  it('AG-UI puts a missing result right after its call, where a decline was answered with text', async (test) => {
    const { client, network, answer, says } = await asked(test, 'ag-ui');
    answer(says('As you wish'));
    await client.decide([false]);
    network.stream(FINISHED);
    await client.send('Next');
    const roles = network.last.body.messages.map(({ role }: Body) => role);
    assert.deepEqual(roles, ['user', 'assistant', 'tool', 'assistant', 'user']);
  });

  for (const status of [400, 404, 409, 500]) {
    it(`AG-UI sends the next message when the server answers a cancelled interrupt with ${status}`, async (test) => {
      const { client, network } = await asked(test, 'ag-ui');
      network.next(unavailable());
      await client.decide([true]);
      network.next(new Response('No such interrupt', { status }));
      network.stream(FINISHED);
      assert.equal((await client.send('Next')).error, undefined);
      assert.equal(network.last.body.messages.at(-1).content, 'Next');
    });
  }
});
