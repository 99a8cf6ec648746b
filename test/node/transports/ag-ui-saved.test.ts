// What the AG-UI transport makes of its saved state, and of an answer to a status request.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { parseJson } from '../../../src/model/json/parse-json.js';
import { stringify } from '../../../src/model/json/json.js';
import type { Turn } from '../../../src/model/transport.js';
import { agUiTransport } from '../../../src/transports/ag-ui/index.js';
import { SCRIPTS } from './support/frames.js';
import { Network, scripted, streamOf } from './support/network.js';

describe('a saved AG-UI thread', () => {
  it('sends no approval in a format that this version does not know', async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    network.next(streamOf([SCRIPTS['ag-ui'].asks('{}')]));
    await client.send('Pay');
    client.state = parseJson(stringify(client.state).replace('"approval"', '"later"'));
    const { error } = await client.decide([true]);
    assert.deepEqual([error?.note.code, error?.refused, network.sent.length], ['requestClosed', true, 1]);
  });

  it("says that it has no owner's mark yet, and then sends the one that it was given", async (test) => {
    const { client, network } = scripted(test, 'ag-ui');
    for (const owner of [null, 'mark']) {
      network.next(new Response(SCRIPTS['ag-ui'].says('Hi'), { headers: { 'tool-confirmation-owner': 'mark' } }));
      await client.send('Hello');
      assert.deepEqual(network.last.body.forwardedProps, { owner, ...(owner && { statuses: ['awaiting'] }) });
    }
  });
});

describe('a 400 for a status request', () => {
  const turn = { conversationId: 't', signal: new AbortController().signal, keepAlive() {} } as Turn;
  const check = () => agUiTransport({ endpoint: '/scripted' }).check!({ callIds: [] }, turn);

  it('means that there is no record where it comes from the first release', async (test) => {
    const refusal = { error: 'request.runId is missing.', code: 'fieldMissing', values: { field: 'request.runId' } };
    new Network(test).next(Response.json(refusal, { status: 400 }));
    assert.equal(await check(), undefined);
  });

  for (const body of ['{"error":"invalid_request"}', '<html>Cookie too large</html>', '']) {
    it(`is an error where it says ${body || 'nothing'}`, async (test) => {
      new Network(test).next(new Response(body, { status: 400 }));
      await assert.rejects(check(), /HTTP 400/);
    });
  }
});
