import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { chatWith } from './support.js';

const files = [{ name: 'parcel.png', mediaType: 'image/png', data: 'AAAA' }];

describe("a message's files, on a host's transport", () => {
  for (const [name, transport, read, errors] of [
    ['that knows nothing of files', {}, () => 'Nice', ['The assistant did not get the files of your message.']],
    ['that reads them', {}, (turn) => turn.files[0].name, []],
    ['that reads them with the earlier ones', {}, (turn) => turn.earlierFiles.get(turn.messageId)[0].name, []],
    ['that says it takes them', { acceptsFiles: true }, () => 'Nice', []],
    ['that takes none', { acceptsFiles: false }, assert.fail, ['The message was not sent. Attach its files again.']],
  ]) {
    it(name, async () => {
      const chat = chatWith({
        ...transport,
        async *send(_text, turn) {
          yield { type: 'text-end', id: 't', text: read(turn) };
        },
      });
      await chat.turns.send('Look', undefined, files);
      assert.deepEqual(chat.errors(), errors);
    });
  }
});
