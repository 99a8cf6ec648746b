// What a page that holds the history stores and sends again: no typed secret, and no more than a server takes.
import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import fc from 'fast-check';
import { stringify, type Json, type JsonObject } from '../../../src/model/json/json.js';
import { MAX_BYTES } from '../../../src/model/request/limits.js';
import { MASK } from '../../../src/model/request/secrets.js';
import { historyBudget } from '../../../src/transports/history-budget.js';
import { LEFT_OUT } from '../../../src/transports/model-notes.js';
import { asText } from '../../../src/transports/wire.js';
import type { Protocol } from './support/client.js';
import { FINISHED, SCRIPTS } from './support/frames.js';
import { scripted, streamOf, unavailable } from './support/network.js';

async function asked(test: TestContext, protocol: Protocol) {
  const { client, network } = scripted(test, protocol, { acceptsEdits: true });
  const answer = (body: string): void => network.next(streamOf([body]));
  answer(SCRIPTS[protocol].asks('{"login":{"user":"ann"}}'));
  await client.send('Sign in');
  return { client, network, answer, sent: () => String(network.last.init.body), ...SCRIPTS[protocol] };
}

const typed = (pin: Json) => ({
  config: { login: { user: 'ann', pin } },
  maskedConfig: { login: { user: 'ann', pin: MASK } },
});

for (const protocol of ['ag-ui', 'ai-sdk'] as const) {
  describe(`a typed secret in ${protocol}`, () => {
    for (const pin of ['Zq', 'Zq\\"9 x', 73917391]) {
      it(`${pin} is sent again with its decision, and is in no state and no later request`, async (test) => {
        const { client, network, answer, answers, says, sent } = await asked(test, protocol);
        network.next(unavailable());
        await client.decide([typed(pin)]);
        answer(answers({ ok: true, pin }));
        const { events } = await client.decide([typed(pin)]);
        assert.ok(sent().includes(stringify({ user: 'ann', pin })));
        answer(says('Hi'));
        await client.send('Next');
        assert.doesNotMatch(stringify([client.saves, events]) + sent(), /Zq|73917391/);
        assert.ok(sent().includes(MASK));
      });
    }

    it('is not in an error that quotes it', async (test) => {
      const { client, network } = await asked(test, protocol);
      network.next(Response.json({ error: 'Zq99 is too short' }, { status: 422 }));
      const { error } = await client.decide([typed('Zq99')]);
      assert.doesNotMatch(error!.message + stringify(error!.note), /Zq/);
      assert.equal(error!.refused, true);
    });

    it('never goes out as its mask, where the server asks about the edited call again', async (test) => {
      const { client, answer, asks } = await asked(test, protocol);
      answer(asks(stringify(typed('Zq99').config)).replace('"gate"', '"second"'));
      const reply = await client.decide([typed('Zq99')]);
      assert.deepEqual([reply.notices, client.request.calls[0]!.blocked], [['secretAskedAgain'], true]);
      assert.doesNotMatch(stringify([client.saves, reply.events]), /Zq/);
    });
  });

  describe(`a long history in ${protocol}`, () => {
    it('keeps the newest results whole, and marks the older ones as shortened', async (test) => {
      const { client, answer, answers, asks, sent } = await asked(test, protocol);
      for (const letter of 'ab') {
        answer(answers({ rows: letter.repeat(300_000) }));
        await client.decide([true]);
        answer(asks('{}'));
        await client.send('Again');
      }
      const found = ['a'.repeat(5000), `a${LEFT_OUT}`, 'b'.repeat(300_000)].map((text) => sent().includes(text));
      assert.deepEqual(found, [false, true, true]);
    });

    it('is sent shorter after a 413, and only where it can be', async (test) => {
      const { client, network, answer, answers, says, sent } = await asked(test, protocol);
      answer(answers('a'.repeat(300_000)));
      await client.decide([true]);
      network.next(new Response('', { status: 413 }));
      answer(says('Hi'));
      assert.deepEqual([(await client.send('Next')).texts, sent().length < 10_000], [['Hi'], true]);
      network.next(new Response('', { status: 413 }));
      const { error } = await client.send('Next');
      assert.deepEqual([error!.note.values?.status, network.sent.length, sent().length < 10_000], [413, 5, true]);
    });
  });
}

describe('an AG-UI snapshot', () => {
  const snapshot = (args: JsonObject, content: string) => ({
    type: 'MESSAGES_SNAPSHOT',
    messages: [
      {
        id: 'a',
        role: 'assistant',
        toolCalls: [{ id: 'call', function: { name: 'pay', arguments: stringify(args) } }],
      },
      { id: 'r', role: 'tool', toolCallId: 'call', content },
    ],
  });

  it('brings back no secret, in this turn or a later one', async (test) => {
    const { client, network } = await asked(test, 'ag-ui');
    const echo = snapshot(typed('Zq99').config, 'The PIN is now Zq99');
    network.stream(echo, { type: 'STATE_SNAPSHOT', snapshot: { pin: 'Zq99' } }, FINISHED);
    await client.decide([typed('Zq99')]);
    network.stream(echo, FINISHED);
    await client.send('Next');
    assert.doesNotMatch(stringify(client.saves), /Zq/);
  });

  it('may be larger than any other frame', async (test) => {
    const { client, network } = await asked(test, 'ag-ui');
    const body = `data: ${stringify(snapshot({}, 'x'.repeat(MAX_BYTES + 2 ** 21)))}\n\ndata: ${stringify(FINISHED)}\n\n`;
    network.next(streamOf(body.match(/[^]{1,1000000}/g)!));
    const reply = await client.decide([true]);
    assert.deepEqual([reply.error, reply.statuses], [undefined, ['succeeded']]);
  });
});

describe('a shortened value', () => {
  it('keeps its shape, which a server may read', () => {
    const short = historyBudget(0)({ content: [{ type: 'text', text: '💸'.repeat(9000) }], isError: false });
    assert.match(stringify(short), /^\{"content":\[\{"type":"text","text":"(💸)+… \[.*\]"\}\],"isError":false\}$/u);
  });

  it('is small, says so, and is not shortened again', () => {
    const large = fc.tuple(fc.jsonValue(), fc.integer({ min: 0, max: 2 })).map(([item, form]) => {
      const items = Array<Json>(3000).fill(item as Json);
      return [items, stringify(items), { ...items }][form] as Json;
    });
    const property = fc.property(large, (value) => {
      const short = historyBudget(0)(value);
      assert.ok(asText(short).length <= 4000 && asText(short).includes(LEFT_OUT));
      assert.equal(historyBudget(0)(short), short);
    });
    fc.assert(property, { seed: 20261228, numRuns: 40 });
  });
});
