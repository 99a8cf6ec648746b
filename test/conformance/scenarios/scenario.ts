import assert from 'node:assert/strict';
import type { Execution } from '../../backends/start.js';
import type { Observations } from '../results.js';
import type { Row, Visitor } from '../visitor.js';

/** What it asserts holds on every backend. What it returns may differ between them. */
export type Scenario = (visitor: Visitor) => Promise<Partial<Observations> | void>;

export const transfer = (amount: number, recipient: string): Execution => ({
  tool: 'transfer_funds',
  args: { amount, recipient },
});

/** The labels that may stand on a call that has run. */
export const RAN = ['Done', 'Answered', 'Confirmed'];

/**
 * Checks that the one call that was asked about shows one of these labels, and gives its row. A backend may report
 * the same call on a row of its own, which must not contradict the card.
 */
export async function expectReceipt(visitor: Visitor, labels: string[], others = labels): Promise<Row> {
  const rows = await visitor.rows();
  const asked = rows.filter((row) => row.asked);
  assert.equal(asked.length, 1, 'The call should have one receipt.');
  for (const row of rows) {
    const allowed = row.asked ? labels : others;
    assert.ok(allowed.includes(row.label), `A call says "${row.label}", and should say one of: ${allowed.join(', ')}.`);
  }
  return asked[0]!;
}
