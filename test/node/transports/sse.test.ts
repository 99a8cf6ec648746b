import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { parseNumber } from '../../../src/model/json/parse-json.js';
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
  it('lose no digit and pass no key twice, however compact and short they are', async (test) => {
    const { client, network } = scripted(test, 'ai-sdk');
    const reply = (...frames) =>
      streamOf([...frames, '{"type":"finish"}', '[DONE]'].map((data) => `data: ${data}\n\n`));
    for (const number of ['9007199254740992', '9007199254740993', '0.10000000000000000001']) {
      network.next(reply(`{"type":"data-answer","data":${number}}`));
      const { events } = await client.send('Hi');
      const { answer } = events.find(({ type }) => type === 'answer');
      assert.deepEqual(answer, parseNumber(number));
    }
    network.next(reply('{"type":"text-delta","id":"t","delta":"a","delta":"b"}'));
    assert.match((await client.send('Hi')).error.message, /gives "delta" twice/);
  });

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
