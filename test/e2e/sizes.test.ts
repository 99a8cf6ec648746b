import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch } from './support/browser.js';
import { measureSizes } from './support/sizes.js';

test('what a browser fetches stays within the budgets', async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const sizes = await measureSizes(browser);
  for (const { name, kB, budget } of sizes) t.diagnostic(`${name}: ${kB.toFixed(1)} of ${budget} kB`);
  assert.deepEqual(
    sizes.filter(({ kB, budget }) => kB > budget).map(({ name, kB, files }) => ({ name, kB, files })),
    [],
  );
});
