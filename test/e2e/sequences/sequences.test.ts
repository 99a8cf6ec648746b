// A model-based test of the built widget, in Chromium, against our server.
// SEQUENCES says how many to play, SEED which ones, and FIRST where to start.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import fc from 'fast-check';
import { openBank } from '../support/bank.js';
import { launch } from '../support/browser.js';
import { ACTIONS, FAULTS, sequences, steered, Visit } from './sequence.js';

const { SEQUENCES = 24, SEED = 1, FIRST = 0 } = process.env;
/** Much of a sequence is waiting, so several go at once. */
const LANES = 4;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Plays sequences until one fails, and gives the steps that were taken. */
async function play(bank, { seed, first, count, among = sequences, steer }) {
  const waiting = [...fc.sample(among, { seed, numRuns: count }).entries()].slice(first);
  const steps = [];
  const lane = async () => {
    const context = await browser.newContext({ viewport: { width: 360, height: 640 }, reducedMotion: 'reduce' });
    await context.addInitScript({ path: 'test/e2e/sequences/screen.js' });
    const pageErrors = [];
    context.on('weberror', (error) => pageErrors.push(error.error().stack));
    const page = await context.newPage();
    for (let next; (next = waiting.shift());) {
      const [index, sequence] = next;
      const visit = new Visit(bank, `${steer ? 'steered' : 'user'}${index}`);
      try {
        await visit.play(page, steer?.(sequence, index) ?? sequence);
        assert.deepEqual(pageErrors, []);
      } catch (error) {
        waiting.length = 0;
        const replay = `SEED=${seed} FIRST=${index} SEQUENCES=${index + 1}`;
        const log = visit.log.map((step) => JSON.stringify(step)).join('\n');
        throw Object.assign(error, { stack: `${error.stack}\n${replay}, persist="${sequence.persist}":\n${log}` });
      }
      steps.push(...visit.log);
      if (index % 100 === 99) console.log(`Played sequence ${index + 1} of ${count}.`);
      await page.evaluate('sessionStorage.clear(), localStorage.clear()');
    }
    await context.close();
  };
  const failure = (await Promise.allSettled(Array.from({ length: LANES }, lane))).find(({ reason }) => reason);
  if (failure) throw failure.reason;
  return steps;
}

test('no call runs unconfirmed or twice, and no status on screen contradicts the ledger', async (t) => {
  const bank = await openBank(undefined, { remember: true });
  t.after(() => bank.close());
  const steps = await play(bank, { seed: Number(SEED), first: Number(FIRST), count: Number(SEQUENCES) });
  const count = Math.ceil(SEQUENCES / 5);
  steps.push(...(await play(bank, { seed: Number(SEED), first: 0, count, steer: steered })));

  const counts = [...Object.keys(ACTIONS), ...FAULTS].map((name) => {
    return [name, steps.filter(({ action, fault }) => action === name || fault === name).length];
  });
  counts.push(['ran under a grant', steps.filter(({ underGrant }) => underGrant).length]);
  t.diagnostic(
    `${SEQUENCES - FIRST + count} sequences, ${steps.length} steps: ${counts.map((pair) => pair.join(' ')).join(', ')}`,
  );
  if (SEQUENCES - FIRST >= 24)
    assert.deepEqual(
      counts.filter(([, count]) => !count),
      [],
    );
});

/** A ledger on which every writer of a call wins. */
const withoutClaim = (ledger) => ({
  __proto__: ledger,
  async saveCall(record) {
    for (;;) {
      const { version = 0 } = (await ledger.findCall(record, record.id)) ?? {};
      if (await ledger.saveCall({ ...record, version: version + 1 })) return true;
    }
  },
});

test('the sequences find a call that runs twice once the ledger’s claim is taken out', async (t) => {
  const bank = await openBank(withoutClaim);
  t.after(() => bank.close());
  // The others would only delay the find.
  const among = sequences.filter(({ steps: [first, second] }) => !first.fault && second.fault === 'request repeated');
  await assert.rejects(play(bank, { seed: 1, first: 0, count: 24, among }), /ran twice/);
});
