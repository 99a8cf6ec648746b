// Streams recorded from real servers, Python's ADK among them.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { stringify } from '../../../src/model/json/json.js';
import { PROTOCOLS, type Exchange, type Protocol } from './support/client.js';
import { SCRIPTS } from './support/frames.js';
import { Network, scriptedClient, streamOf } from './support/network.js';

const FOLDER = new URL('../../fixtures/captures/', import.meta.url);
const SOURCES = readdirSync(FOLDER).filter((name) => !name.endsWith('.md'));

/** For each scenario: the answers given, the statuses that the last stream reports, and whether it fails. */
const SCENARIOS: Record<string, [answers: boolean[], statuses: string[], fails?: true]> = {
  'no-approval': [[], ['succeeded']],
  'text-unstreamed': [[], []],
  approve: [[true], ['succeeded']],
  reject: [[false], ['declined']],
  'parallel-mixed': [
    [true, false],
    ['succeeded', 'declined'],
  ],
  'parallel-with-ungated': [[true], ['succeeded']],
  'edit-honoured': [[true], ['succeeded']],
  'tool-error': [[true], ['failed']],
  'error-after-execution': [[true], ['succeeded'], true],
};

interface Recording {
  name: string;
  protocol: Protocol;
  bodies: Buffer[];
  answers: boolean[];
}

const RECORDINGS = SOURCES.flatMap((source) =>
  Object.entries(SCENARIOS).flatMap(([scenario, [answers, statuses, fails = false]]) => {
    const files = ['', '-1', '-2'].map((step) => new URL(`${source}/${scenario}${step}.sse`, FOLDER));
    const bodies = files.filter((file) => existsSync(file)).map((file) => readFileSync(file));
    const protocol = PROTOCOLS.find((name) => source.startsWith(name))!;
    // In Python, a tool that throws fails the run and leaves no result.
    const expected = source + scenario === 'adk-pythontool-error' ? { statuses: [], fails: true } : { statuses, fails };
    // Strands gives an error as unmarked text, which is shown as a neutral answer.
    if (source + scenario === 'ag-ui-strandstool-error') expected.statuses = ['succeeded'];
    return bodies.length > 0 ? [{ name: `${source}/${scenario}`, protocol, bodies, answers, ...expected }] : [];
  }),
);

async function replay(network: Network, recording: Recording, split = (body: Buffer) => [body]) {
  const client = scriptedClient(recording.protocol);
  for (const body of recording.bodies) network.next(streamOf(split(body)));
  const exchanges = [await client.send('Go')];
  if (recording.answers.length > 0) exchanges.push(await client.decide(recording.answers));
  return { client, exchanges };
}

describe('captured streams', () => {
  for (const recording of RECORDINGS) {
    it(recording.name, async (test) => {
      const { client, exchanges } = await replay(new Network(test), recording);
      const [first, last] = [exchanges[0]!, exchanges.at(-1)!];
      // Python's model speaks after the placeholder too, so it fails in both streams. The gate still stands.
      assert.equal(Boolean(first.error), recording.name === 'adk-python/error-after-execution');
      assert.match(first.texts[0]!, /^(Working on it\.|Hello! I can transfer funds and close accounts\.)$/);
      assert.equal(Boolean(last.error), recording.fails);
      assert.deepEqual(last.statuses.sort(), recording.statuses.toSorted());
      if (first === last) return;

      assert.equal(first.of('request').length, 1);
      assert.deepEqual(first.statuses, recording.name.includes('ungated') ? ['succeeded'] : []);
      assert.deepEqual(client.statusesOf(last).filter(Boolean), recording.statuses);
      for (const { id, hint = '' } of client.request.calls) {
        assert.ok(first.of('call').some((call) => call.id === id && call.config));
        assert.doesNotMatch(hint, /FunctionResponse/);
      }
    });
  }

  it("answers Python's gate by the gate's id, with no key that it would refuse", async (test) => {
    const network = new Network(test);
    await replay(
      network,
      RECORDINGS.find(({ name }) => name === 'adk-python/approve')!,
    );
    const id = 'adk-c4333f07-86a9-4f10-8a14-e0560d63ad31';
    assert.deepEqual(network.last.body.newMessage.parts, [
      { functionResponse: { id, name: 'adk_request_confirmation', response: { confirmed: true } } },
    ]);
  });

  it("reads Python's stored session, whose placeholders are no results", async (test) => {
    const network = new Network(test);
    const stored = (name: string) => new Response(readFileSync(new URL(`adk-python/reload.${name}.json`, FOLDER)));
    const client = scriptedClient('adk');
    network.nextRead(stored('pending-history'));
    assert.deepEqual([(await client.restore()).statuses, client.request.calls.length], [[], 2]);
    network.nextRead(stored('settled-history'));
    assert.deepEqual(client.statusesOf(await client.restore()), ['succeeded', 'declined']);
  });
});

describe('a stream split at arbitrary bytes', () => {
  const text = 'Grüße 💸 TOOL_CONF\r\n“ok”';
  const written = PROTOCOLS.flatMap((protocol) => {
    const { says, asks, succeeds } = SCRIPTS[protocol];
    const asking = (protocol === 'emissary' ? text : '') + asks(stringify({ note: text, id: 2n ** 62n }));
    const crlf = (body: string): Buffer => Buffer.from(body.replace(/\r?\n/g, '\r\n'));
    return [
      { name: `${protocol} text`, protocol, bodies: [crlf(says(text))], answers: [] },
      { name: `${protocol} call`, protocol, bodies: [asking, succeeds()].map(crlf), answers: [true] },
    ];
  });

  const meaning = ({ events, texts, error }: Exchange) => ({
    texts,
    error: error?.message,
    events: events.filter(({ type }) => type !== 'text'),
  });

  it('gives the same events, requests and state', async (test) => {
    const network = new Network(test);
    async function play(recording: Recording, split?: (body: Buffer) => Buffer[]): Promise<string> {
      const { client, exchanges } = await replay(network, recording, split);
      const all = stringify([exchanges.map(meaning), client.state, network.last.body]);
      return all.replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, 'ID');
    }
    const recordings = fc.oneof(fc.constantFrom<Recording>(...RECORDINGS), fc.constantFrom<Recording>(...written));
    const sizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 400 })), {
      minLength: 1,
    });

    const property = fc.asyncProperty(recordings, sizes, async (recording, cycle) => {
      const split = (body: Buffer): Buffer[] => {
        const pieces = [];
        for (let at = 0; at < body.length;)
          pieces.push(body.subarray(at, (at += cycle[pieces.length % cycle.length]!)));
        return pieces;
      };
      assert.equal(await play(recording, split), await play(recording));
    });
    await fc.assert(property, { seed: 20261225, numRuns: 250 });
  });
});
