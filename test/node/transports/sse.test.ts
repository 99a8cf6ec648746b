import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { scripted, streamOf } from './support/network.js';

const LINES = [
  '\ufeff: a comment',
  'retry: 100',
  '',
  'event: message',
  'id: 1',
  'data:{"type":"TEXT_MESSAGE_CHUNK",',
  ': a comment inside an event',
  'data: "messageId":"m","delta":" é\u2028 "}',
  '',
  'data:',
  '',
  'data: {"type":"RUN_FINISHED"}',
];

describe('server-sent events', () => {
  for (const ending of ['\n', '\r\n', '\r']) {
    it(`are read with ${JSON.stringify(ending)} line ends, split at any byte`, async (test) => {
      const { client, network } = scripted(test, 'ag-ui');
      const bytes = Buffer.from(LINES.join(ending));
      for (let at = 0; at <= bytes.length; at++) {
        network.next(streamOf([bytes.subarray(0, at), '', bytes.subarray(at)]));
        const { texts, error } = await client.send('Hi');
        assert.deepEqual([texts, error], [[' é\u2028 '], undefined], `at byte ${at}`);
      }
    });
  }
});
