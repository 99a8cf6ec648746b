import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ServerClock } from '../../../src/transports/ag-ui/server-clock.js';

const NOON = Date.parse('2030-05-06T12:00:00Z');
const EXPIRY = '2030-05-06T12:15:00Z';

for (const [clock, minutes, expected] of [
  ['fast', 16, '2030-05-06T12:31:00.000Z'],
  ['slow', -16, '2030-05-06T11:59:00.000Z'],
  ['right', 0, EXPIRY],
]) {
  test(`a card has the same time left where the visitor’s clock is ${clock}`, (t) => {
    t.mock.method(Date, 'now', () => NOON + minutes * 60_000);
    const dated = new ServerClock(new Response('', { headers: { date: new Date(NOON).toUTCString() } }));
    const undated = new ServerClock(new Response(''));
    assert.equal(undated.local(EXPIRY), EXPIRY);
    undated.hear(NOON);
    assert.deepEqual([dated.local(EXPIRY), undated.local(EXPIRY), dated.local('soon')], [expected, expected, 'soon']);
  });
}
