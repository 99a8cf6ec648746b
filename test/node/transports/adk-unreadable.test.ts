// The read of an ADK session that comes before each decision, on servers that do not offer it. The frames are scripted.
import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { SCRIPTS } from './support/frames.js';
import { scripted, streamOf, unavailable } from './support/network.js';

async function asking(test: TestContext) {
  const { client, network } = scripted(test, 'adk');
  network.next(streamOf([SCRIPTS.adk.asks('{}')]));
  await client.send('Pay');
  network.next(streamOf([SCRIPTS.adk.succeeds()]));
  const confirmAfter = async (read: Response): Promise<string | undefined> => {
    network.nextRead(read);
    const { error, statuses } = await client.decide([true]);
    return error?.refused ? 'reopened' : statuses[0];
  };
  return { client, confirmAfter };
}

const broken = (): Response => new Response('No handler', { status: 500 });

describe('an ADK server whose sessions cannot be read', () => {
  const reads = {
    ...Object.fromEntries([400, 403, 404, 405, 501].map((status) => [status, new Response('No', { status })])),
    'a web page': new Response('<!doctype html>', { headers: { 'content-type': 'text/html' } }),
    'other JSON': Response.json({ ok: true }),
    nothing: new Response(null, { status: 204 }),
  };
  for (const [name, read] of Object.entries(reads)) {
    it(`gets the approval if it answers the read with ${name}`, async (test) => {
      assert.equal(await (await asking(test)).confirmAfter(read), 'succeeded');
    });
  }

  it('gets it at the second Confirm if the read fails in another way, and has never worked', async (test) => {
    const { confirmAfter } = await asking(test);
    assert.deepEqual([await confirmAfter(broken()), await confirmAfter(broken())], ['reopened', 'succeeded']);
  });

  it('does not get it while it is only unavailable', async (test) => {
    const { confirmAfter } = await asking(test);
    assert.deepEqual([await confirmAfter(unavailable()), await confirmAfter(unavailable())], ['reopened', 'reopened']);
  });

  it('does not get it if a read has worked before', async (test) => {
    const { client, confirmAfter } = await asking(test);
    await client.restore();
    assert.deepEqual([await confirmAfter(broken()), await confirmAfter(broken())], ['reopened', 'reopened']);
  });
});
