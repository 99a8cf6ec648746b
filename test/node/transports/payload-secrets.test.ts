// A secret that is typed into a call's payload, and not into its arguments.
import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { stringify, type JsonObject } from '../../../src/model/json/json.js';
import { MASK } from '../../../src/model/request/secrets.js';
import { adkEvent, adkGate, agUiCall, agUiPause, INTERRUPT, SCRIPTS } from './support/frames.js';
import { scripted, sse, streamOf } from './support/network.js';

const TYPED = { payload: { user: 'ann', pin: 'Zq99' }, maskedPayload: { user: 'ann', pin: MASK } };

const ASKS = {
  adk: (payload: JsonObject, hint: string) => [adkEvent([adkGate({}, { payload, hint })])],
  'ag-ui': (payload: JsonObject, message: string) => [
    ...agUiCall('{}'),
    agUiPause({ ...INTERRUPT, message, metadata: { confirmation: { payload } } }),
  ],
};

async function asked(test: TestContext, protocol: keyof typeof ASKS) {
  const { client, network } = scripted(test, protocol);
  network.stream(...ASKS[protocol]({ user: '', pin: '' }, 'Your PIN?'));
  await client.send('Sign in');
  return { client, network };
}

for (const protocol of ['ag-ui', 'adk'] as const) {
  describe(`a secret in the payload of ${protocol}`, () => {
    it('reaches the backend, and its echo is in no event and no state', async (test) => {
      const { client, network } = await asked(test, protocol);
      const { answers, says } = SCRIPTS[protocol];
      network.next(streamOf([answers({ error: 'bad pin Zq99' }), says('Zq99 is wrong')]));
      const reply = await client.decide([TYPED]);
      assert.ok(String(network.last.init.body).includes(stringify(TYPED.payload)));
      assert.deepEqual([reply.of('outcome')[0]!.text, reply.texts], [`bad pin ${MASK}`, [`${MASK} is wrong`]]);
      assert.doesNotMatch(stringify([client.saves, reply.events]), /Zq/);
    });

    it('has to be typed anew where the backend offers it again', async (test) => {
      const { client, network } = await asked(test, protocol);
      network.stream(...ASKS[protocol](TYPED.payload, 'Zq99 is wrong'));
      const reply = await client.decide([TYPED]);
      const { payload, hint } = client.request.calls[0]!;
      assert.deepEqual([payload, hint], [{ user: 'ann', pin: '' }, `${MASK} is wrong`]);
      assert.doesNotMatch(stringify([client.saves, reply.events]), /Zq/);
    });
  });
}

it("does not come back from ADK's stored session after a reload, though missed text does", async (test) => {
  const { client, network } = await asked(test, 'adk');
  const echo = adkEvent([{ text: 'Zq99 is right, so Zq99 stays.' }]);
  network.next(streamOf([sse(echo)]));
  await client.decide([TYPED]);
  network.nextRead(Response.json({ id: 'session', events: [echo, adkEvent([{ text: 'Anything else?' }])] }));
  assert.deepEqual((await client.restore()).texts, ['Anything else?']);
});
