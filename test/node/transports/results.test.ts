// One judge of a result, whichever protocol brings it.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { Json } from '../../../src/model/json/json.js';
import { judgeResult } from '../../../src/transports/results.js';
import { PROTOCOLS } from './support/client.js';
import { agUiCall, agUiPause, INTERRUPT, SCRIPTS } from './support/frames.js';
import { scripted, streamOf } from './support/network.js';

const mcp = (text: string, more = {}) => ({ content: [{ type: 'text', text }], ...more });

/** After a decline, `succeeded` and `running` raise the alarm, and `answer` is shown calmly as the backend's. */
const RESULTS: [result: Json, confirmed: string, declined: string][] = [
  [{ ok: true, paid: 200, declined: 0 }, 'succeeded', 'succeeded'],
  [{ status: 'SUCCESS', message: 'The receipt was not sent' }, 'succeeded', 'succeeded'],
  [{ id: 'tx_1', to: 'Bob Smith', error: null }, 'succeeded', 'succeeded'],
  [{ imported: 5, skipped: 0 }, 'succeeded', 'succeeded'],
  [[{ id: 1 }], 'succeeded', 'succeeded'],
  [{ message: 'Rejected by the user', amount: 200 }, 'succeeded', 'answer'],
  [{ decision: 'reject' }, 'succeeded', 'answer'],
  [mcp('Paid', { isError: false }), 'succeeded', 'answer'],

  [{ status: 'FAILED' }, 'failed', 'declined'],
  [{ status: 'denied' }, 'failed', 'declined'],
  [{ ok: false }, 'failed', 'declined'],
  [{ approved: false }, 'failed', 'declined'],
  [{ statusCode: 402 }, 'failed', 'declined'],
  [{ status: 'error', error_message: 'No funds' }, 'failed', 'declined'],
  [{ result: { success: false } }, 'failed', 'declined'],
  ['{"status": "Failed"}', 'failed', 'declined'],
  [mcp('No funds', { isError: true }), 'failed', 'declined'],
  [mcp('{"status": "FAILED"}', { isError: false }), 'failed', 'declined'],
  [mcp('See the data', { structuredContent: { ok: false } }), 'failed', 'declined'],

  [{ status: 'pending' }, 'running', 'answer'],
  [{ status: 'IN_PROGRESS' }, 'running', 'running'],

  ['ERROR: insufficient funds', 'answered', 'answer'],
  ['Error budget raised to 5', 'answered', 'answer'],
  ['Transferred $200. Receipt email was not sent.', 'answered', 'answer'],
  ['Vom Benutzer abgelehnt', 'answered', 'answer'],
  [mcp('No funds'), 'answered', 'answer'],
  [false, 'answered', 'answer'],
  [{ status: 'The time off request is cancelled.' }, 'answered', 'answer'],
  [{ status: 'cancelled' }, 'answered', 'answer'],
  [{ ok: true, error: 'Card declined' }, 'answered', 'answer'],
  [[{ status: 'paid' }, { status: 'failed' }], 'answered', 'answer'],
];

for (const protocol of PROTOCOLS) {
  const { asks, answers } = SCRIPTS[protocol];

  describe(`a result in ${protocol}`, () => {
    for (const [result, confirmed, declined] of RESULTS) {
      it(`${JSON.stringify(result)} is ${confirmed} after yes, and ${declined} after no`, async (test) => {
        const { client, network } = scripted(test, protocol);
        const outcomeAfter = async (approved: boolean) => {
          for (const body of [asks('{}'), answers(result)]) network.next(streamOf([body]));
          await client.send('Pay');
          return client.decide([approved]);
        };
        assert.deepEqual((await outcomeAfter(true)).labels, [confirmed]);
        if (protocol === 'emissary') return;
        const { status, prose, text } = (await outcomeAfter(false)).of('outcome')[0]!;
        assert.equal(status === 'declined' && prose && text ? 'answer' : status, declined);
      });
    }
  });
}

describe('a reason for declining that comes back as the result', () => {
  const echoes: [reason: string, result: Json][] = [
    ['Wrong amount', 'Wrong amount'],
    ['Wrong amount', { status: 'completed', output: { type: 'text', text: 'Wrong amount' } }],
    ['{"amount": 20}', '{"amount": 20}'],
    ['20', '20'],
  ];
  for (const protocol of ['ag-ui', 'ai-sdk'] as const) {
    for (const [reason, result] of echoes) {
      it(`is no alarm in ${protocol}, as ${JSON.stringify(result)}`, async (test) => {
        const { client, network } = scripted(test, protocol);
        const responseSchema = { properties: { reason: { type: 'string' } } };
        if (protocol === 'ag-ui') network.stream(...agUiCall('{}'), agUiPause({ ...INTERRUPT, responseSchema }));
        else network.next(streamOf([SCRIPTS[protocol].asks('{}')]));
        await client.send('Pay');
        network.next(streamOf([SCRIPTS[protocol].answers(result)]));
        assert.deepEqual((await client.decide([{ approved: false, reason }])).statuses, ['declined']);
      });
    }
  }

  it('does not hide a run whose status happens to be the reason', () => {
    assert.equal(judgeResult({ status: 'paid' }, { approved: false, reason: 'paid' }).status, 'succeeded');
  });
});

describe('a result that depends on more than itself', () => {
  const label = (...given: Parameters<typeof judgeResult>): string => {
    const { status, prose } = judgeResult(...given);
    return prose ? `${status}, neutral` : status;
  };

  it('is not running where nobody was asked, since the call may have looked something up', () => {
    assert.equal(label({ order: 7, status: 'pending' }), 'succeeded, neutral');
  });

  it('is running where the tool is long-running, until it states an ending', () => {
    const labels = ([{ ticket: 7 }, { status: 'done' }, { error: 'No' }] as Json[]).map((each) =>
      label(each, { mark: 'interim' }),
    );
    assert.deepEqual(labels, ['running, neutral', 'succeeded', 'failed']);
  });

  it('is a success with nothing in it only where the protocol marks errors', () => {
    assert.deepEqual([label(null, { mark: 'output' }), label(null)], ['succeeded', 'succeeded, neutral']);
  });

  it("shows an MCP error's own text", () => {
    assert.equal(judgeResult(mcp('No funds', { isError: true })).text, 'No funds');
  });
});
