import assert from 'node:assert/strict';
import { it } from 'node:test';
import { liftFiles } from '../../../src/model/embedded-files.js';
import { mayEmbedFiles } from '../../../src/model/files.js';
import { png } from '../../support/pictures.js';

const data = png(2, 2).toString('base64');
const type = 'image/png';

for (const [shape, result] of Object.entries({
  'an MCP image': { content: [{ type: 'image', data, mimeType: type }] },
  'an MCP resource': {
    content: [{ type: 'resource', resource: { uri: 'file:///a.png', mimeType: type, blob: data } }],
  },
  'the AI SDK’s media': { type: 'content', value: [{ type: 'media', data, mediaType: type }] },
  'ADK’s inline data': { result: { inlineData: { mimeType: type, data } } },
  'a LangChain block': [{ type: 'image', base64: data, mime_type: type }],
  'an AG-UI part': [{ type: 'image', source: { type: 'data', value: data, mimeType: type } }],
  'a data URL': { chart: `data:${type};base64,${data}` },
  'JSON in a text': { result: JSON.stringify({ data, mimeType: type }) },
})) {
  it(`lifts ${shape} out of a result`, () => {
    assert.ok(mayEmbedFiles(JSON.stringify(result)));
    const { text, files } = liftFiles(JSON.stringify(result));
    assert.deepEqual(
      files.map((file) => [file.mediaType, file.data]),
      [[type, data]],
    );
    assert.ok(!text.includes(data));
  });
}

it('keeps the words beside an image, and every digit of other fields', () => {
  const image = JSON.stringify({ type: 'image', data, mimeType: type });
  assert.equal(liftFiles(`{"content":[{"type":"text","text":"Your label"},${image}]}`).text, 'Your label');
  assert.match(liftFiles(`{"id":12345678901234567890123,"label":${image}}`).text, /12345678901234567890123/);
});

it('leaves a result with no file as it is', () => {
  for (const text of ['{ "mimeType": "text/plain", "data": "hello" }', '{"mimeType": broken', 'see ;base64, above']) {
    assert.deepEqual(liftFiles(text), { text, files: [] });
  }
});
