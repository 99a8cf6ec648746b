// The pages of docs/backends say only what the conformance suite has run and seen.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';
import { allSetups, backendNames, descriptionOf } from '../../conformance/descriptions.js';
import { readResults } from '../../conformance/results.js';
import { SCENARIOS } from '../../conformance/scenarios/index.js';
import { comparePage } from '../../conformance/table.js';
import { readPage } from '../../support/docs.js';

const backends = backendNames().map(descriptionOf);

it('every backend has results for every scenario', () => {
  for (const { name } of allSetups()) {
    const played = Object.keys(readResults(name)?.scenarios ?? {});
    assert.deepEqual(played, Object.keys(SCENARIOS), `Run: npm run test:conformance -- ${name} --update`);
  }
});

it('every results file is that of a backend', () => {
  const strays = readdirSync('test/conformance/results').filter((file) => !backendNames().includes(file.split('.')[0]));
  assert.deepEqual(strays, []);
});

it('the table of backends is made from the results', () => {
  const { current, wanted } = comparePage();
  assert.ok(current === wanted, 'The table is out of date. Run: npm run docs:backends');
});

it("a framework's page shows the very files that the suite runs", () => {
  for (const { page, folder, shown } of backends) {
    const blocks = [...readPage(`backends/${page}`).matchAll(/^```\w*\n(.*?)^```/gms)].map(([, code]) => code);
    for (const file of shown) {
      const code = readFileSync(`test/backends/${folder}/${file}`, 'utf8');
      assert.ok(blocks.includes(code), `docs/backends/${page} has no code block that equals ${folder}/${file}.`);
    }
  }
});

it("every framework's page shows such a file", () => {
  for (const { page } of backends.filter(({ packages }) => packages.length)) {
    const isShown = backends.some((backend) => backend.page === page && backend.shown.length);
    assert.ok(isShown, `No backend of docs/backends/${page} names a file in "shown".`);
  }
});
