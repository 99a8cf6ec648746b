import assert from 'node:assert/strict';
import { it } from 'node:test';
import * as z from 'zod';
import { withPageTools } from '../../../src/assistant/page/page-tools.js';
import { defineTool, type RunningCall, type TransportEvent } from '../../../src/core.js';
import { stringify } from '../../../src/model/json/json.js';
import { MASK } from '../../../src/model/request/secrets.js';
import { inBothHomes } from './support/homes.js';

const PASSWORD = 'hunter2"x';
const PIN = { schema: z.object({ pin: z.string().meta({ writeOnly: true }) }) };
const signIn = (password = '') => stringify([{ name: 'sign_in', args: { name: 'ann', password } }]);
const typed = { config: { name: 'ann', password: PASSWORD }, maskedConfig: { name: 'ann', password: MASK } };

function signInTool(then: (input: object, call: RunningCall) => unknown) {
  const got: unknown[] = [];
  const tool = defineTool({
    name: 'sign_in',
    description: '',
    input: z.object({ name: z.string(), password: z.string().meta({ format: 'password' }) }),
    suggestConfirmationUI: ({ password }) => ({ success: true, ui: { type: 'card', title: `As ${password}` } }),
    handler(input, call) {
      const result = then(input, call);
      got.push(input.password, result);
      call.progress(1, `Sent ${input.password}`);
      return { input, result, request: JSON.stringify(input) };
    },
  });
  return { tool, got };
}

inBothHomes('A secret that the person types', (start) => {
  async function watched(...given: Parameters<typeof start>) {
    const client = await start(...given);
    const events: TransportEvent[] = [];
    client.onEvent = (event) => events.push(event);
    const assertKeptNowhere = async () =>
      assert.doesNotMatch(stringify([events, client.state, await client.stored()]), /hunter2|zq71/);
    return { client, assertKeptNowhere };
  }

  for (const inPage of [false, true]) {
    it(`reaches the handler${inPage ? ' of a page tool' : ''} through its questions, and nothing else`, async () => {
      const { tool, got } = signInTool((_, call) => [call.ask(PIN).pin, call.ask({ hint: 'Sure?' })][0]);
      const { client, assertKeptNowhere } = await watched(inPage ? [] : [tool]);
      const { transport } = client;
      let heard = await (inPage ? Object.assign(client, { transport: withPageTools(transport, [tool]) }) : client).send(
        signIn(),
      );
      for (const answer of [typed, { payload: { pin: 'zq71' } }, true]) {
        // The chat wraps its transport anew for each turn.
        if (inPage) client.transport = withPageTools(transport, [tool]);
        heard = await client.decide(heard.verdict([answer]));
        await assertKeptNowhere();
      }
      assert.deepEqual([got, heard.ends[0]!.status], [[PASSWORD, 'zq71'], 'succeeded']);
      assert.match(heard.text, new RegExp(`changed the arguments.*${MASK}`));
    });
  }

  it('stays out of an error, and of the answer to a repeated approval', async () => {
    const { tool } = signInTool((input) => assert.fail(`Refused ${JSON.stringify(input)}`));
    const { client, assertKeptNowhere } = await watched([tool]);
    const verdict = (await client.send(signIn())).verdict([typed]);
    const first = await client.decide(verdict);
    assert.equal(first.ends[0]!.text, `Refused {"name":"ann","password":"${MASK}"}`);
    assert.equal((await client.decide(verdict)).ends[0]!.text, first.ends[0]!.text);
    await assertKeptNowhere();
  });

  it('is masked in the record by the schema alone, for a client that knows of no secrets', async () => {
    const { tool, got } = signInTool(() => 'In.');
    const client = await start([tool]);
    await client.decide((await client.send(signIn())).verdict([{ config: typed.config }]));
    assert.equal(got[0], PASSWORD);
    assert.doesNotMatch(stringify(await client.stored()), /hunter2/);
  });

  it('is asked for again by a process that never had it, which keeps the other answers', async () => {
    const { tool, got } = signInTool((_, call) => [call.ask(PIN).pin, call.ask({ hint: 'Sure?' })][0]);
    const { client, assertKeptNowhere } = await watched([tool]);
    let heard = await client.send(signIn());
    for (const answer of [typed, { payload: { pin: 'zq71' } }]) heard = await client.decide(heard.verdict([answer]));

    client.transport = (await start([tool])).transport;
    heard = await client.decide(heard.verdict([true]));
    assert.match(heard.calls[0]!.hint!, /Type it again/);
    assert.deepEqual([heard.calls[0]!.config!.password, got], ['', []]);
    for (const answer of [typed, { payload: { pin: 'zq71' } }]) heard = await client.decide(heard.verdict([answer]));
    assert.deepEqual(got, [PASSWORD, 'zq71']);
    await assertKeptNowhere();
  });

  it('is never replaced by the mask that a model copies from its history', async () => {
    const { tool, got } = signInTool(() => 'In.');
    const client = await start([{ ...tool, suggestConfirmation: false }]);
    const asked = await client.send(signIn(MASK));
    await assert.rejects(client.decide(asked.verdict([true])), { refused: true, message: /password is hidden/ });
    await client.decide(asked.verdict([typed]));
    assert.deepEqual(got, [PASSWORD, 'In.']);
  });
});
