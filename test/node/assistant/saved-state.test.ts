import assert from 'node:assert/strict';
import { it } from 'node:test';
import { createAssistant } from '../../../src/core.js';
import { Client } from './support/client.js';
import { parrot, pay, payTool } from './support/fixtures.js';

/** Leaves a card open, changes what was saved, and confirms the card after a reload. */
async function confirmAfter(change: (saved) => void) {
  const { tool, paid } = payTool();
  const assistant = () => createAssistant({ tools: [tool], provider: parrot });
  const client = new Client(assistant());
  const verdict = (await client.send(pay(500))).verdict([true]);
  const saved = JSON.parse(client.state!);
  change(saved);
  const reloaded = Object.assign(client.reloaded(assistant()), { state: JSON.stringify(saved) });
  return { paid, reloaded, decide: () => reloaded.decide(verdict) };
}

it('keeps the fields of a saved call that it does not know', async () => {
  const { paid, reloaded, decide } = await confirmAfter((saved) => (saved.calls[0].later = 'kept'));
  await decide();
  assert.deepEqual([paid.length, JSON.parse(reloaded.state!).calls[0].later], [1, 'kept']);
});

it('runs nothing from a damaged state, and names the field', async () => {
  const cases = [
    [(saved) => delete saved.calls[0].trail, /ledger\.call\.trail/],
    [(saved) => (saved.messages[1].calls = 'none'), /ledger\.message\.calls/],
  ];
  for (const [damage, message] of cases) {
    const { paid, decide } = await confirmAfter(damage);
    await assert.rejects(decide(), message);
    assert.deepEqual(paid, []);
  }
});
