import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { parseJson } from '../../../src/model/json/parse-json.js';
import { startBackend, type Backend } from '../../backends/start.js';
import { Client } from './support/client.js';
import { Network, scripted } from './support/network.js';
import { photo } from './support/photo.js';

for (const name of ['ai-sdk-7', 'ai-sdk-6'] as const) {
  describe(`files on ${name}`, () => {
    let backend: Backend;
    before(async () => void (backend = await startBackend(name)));
    after(() => backend.stop());

    it('brings a photo to the model byte for byte, in later turns too, and stores none of it', async () => {
      const { file, print } = photo();
      const client = new Client(backend);
      assert.deepEqual((await client.send('', { files: [file] })).texts, [`Files: ${print}`]);
      await client.send('Close account ACC123');
      assert.deepEqual((await client.decide([true])).statuses, ['succeeded']);
      assert.deepEqual((await client.send('Describe it again')).texts, [`Files: ${print}`]);
      assert.ok(!JSON.stringify(client.saves).includes(file.data.slice(0, 40)));
    });

    it('tells the model of a photo that a reload has lost', async (test) => {
      const network = new Network(test);
      const client = new Client(backend);
      await client.send('Describe this', { files: [photo().file] });
      client.state = parseJson(JSON.stringify(client.state).replace('"held:', '"held:in an earlier page '));
      assert.deepEqual((await client.send('Describe it again')).texts, ['Files: ']);
      assert.match(network.last.body.messages[0].parts[0].text, /no longer available: parcel\.jpg/);
    });

    it('leaves out earlier photos for a server with a limit, and never the new one', async () => {
      const [first, second] = [photo('a.jpg', 500_000), photo('b.jpg', 500_000)];
      const client = new Client(backend);
      await client.send('', { files: [first.file] });
      assert.deepEqual((await client.send('', { files: [second.file] })).texts, [`Files: ${second.print}`]);
      const { error } = await client.send('', { files: [photo('c.jpg', 900_000).file] });
      assert.deepEqual([error?.refused, /413/.test(error!.message)], [true, true]);
    });

    it("shows the model's image and the document that it cites, and stores none of the image", async () => {
      const client = new Client(backend);
      const reply = await client.send('Report');
      const [{ mediaType, url }] = reply.of('file') as [{ type: 'file'; mediaType: string; url: string }];
      assert.deepEqual([mediaType, url.slice(0, 26)], ['image/png', 'data:image/png;base64,iVBO']);
      assert.deepEqual(reply.of('source'), [{ type: 'source', url: undefined, title: 'Fees' }]);
      assert.doesNotMatch(JSON.stringify(client.saves), /iVBO/);
      assert.equal((await client.send('Hello')).error, undefined);
    });
  });
}

describe('the files that the AI SDK transport holds', () => {
  it('are the newest, up to a limit', async (test) => {
    const { client, network } = scripted(test, 'ai-sdk');
    for (const name of ['a', 'b', 'c']) {
      network.stream('[DONE]');
      await client.send('', { files: [{ name, mediaType: 'image/png', data: 'A'.repeat(11_000_000) }] });
    }
    const types = network.last.body.messages.map(({ parts }: { parts: { type: string }[] }) => parts[0]!.type);
    assert.deepEqual(types, ['text', 'file', 'file']);
  });
});
