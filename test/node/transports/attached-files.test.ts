import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { it } from 'node:test';
import { UserMessageSchema } from '@ag-ui/core/schemas';
import { agUiTransport, createAssistant, scriptedProvider } from '../../../src/core.js';
import { png } from '../../support/pictures.js';
import { serve } from '../server/support/serve.js';

const photo = { name: 'parcel.png', mediaType: 'image/png', data: png(4, 4).toString('base64') };

/** Sends messages as a chat does, and gives the state that it would store. */
function senderFor(transport, signal) {
  let state;
  const saveState = (saved) => (state = saved);
  return async (text, more) => {
    const turn = { conversationId: 'c', history: [], state, saveState, signal, keepAlive() {}, ...more };
    for await (const event of transport.send(text, turn)) assert.notEqual(event.type, 'error');
    return JSON.stringify(state);
  };
}

it('another AG-UI server gets a photo again while the page has it, and then its name, and none is stored', async (t) => {
  const firsts = [];
  const server = await serve(async (request, response) => {
    const { messages } = await json(request);
    firsts.push(messages[0]);
    const events = [
      { type: 'STATE_SNAPSHOT', snapshot: { messages } },
      { type: 'MESSAGES_SNAPSHOT', messages },
      { type: 'RUN_FINISHED' },
    ];
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  });
  t.after(server.close);
  const send = senderFor(agUiTransport({ endpoint: server.url }), t.signal);

  assert.ok(!(await send('Look', { messageId: 'm1', files: [photo] })).includes(photo.data));
  assert.equal(UserMessageSchema.parse(firsts[0]).content[1].source.value, photo.data);
  assert.ok(!(await send('Again', { earlierFiles: new Map([['m1', [photo]]]) })).includes(photo.data));
  assert.deepEqual(firsts[1], firsts[0]);
  await send('After a reload');
  assert.match(firsts[2].content, /^Look\n.*no longer available: "parcel\.png"/);
});

it('an assistant in the page gives its model the photo in later turns too, and stores none of it', async (t) => {
  const seen = [];
  const provider = scriptedProvider(({ messages }) => (seen.push(messages[0].files), 'Seen.'));
  const send = senderFor(createAssistant({ tools: [], provider }), t.signal);
  assert.ok(!(await send('', { files: [photo] })).includes(photo.data));
  await send('And now?');
  assert.deepEqual(seen, [[photo], [photo]]);
});
