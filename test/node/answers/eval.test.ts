import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { invoiceTemplates } from '../../../demo/invoices/templates.js';
import { templateProvider, type Provider } from '../../../src/core.js';
import { cases } from '../../eval/cases.js';
import { evaluate, isSupported } from '../../eval/evaluate.js';

const resultsOf = (provider: Provider) => Promise.all(cases.map((test) => evaluate(provider, test)));

it('gives the figures that the docs state', async () => {
  const results = await resultsOf(templateProvider({ templates: invoiceTemplates }));
  const sum = (key: 'claims' | 'supported') => results.reduce((total, result) => total + result[key], 0);
  const docs = readFileSync(new URL('../../../docs/answers.md', import.meta.url), 'utf8');
  assert.match(docs, new RegExp(`${results.filter(({ faults }) => !faults.length).length} of ${cases.length} cases`));
  assert.match(docs, new RegExp(`${sum('supported')} of ${sum('claims')} claims`));
});

it('marks a provider that makes things up as wrong and unsupported, and counts its tokens', async () => {
  const sections = [{ kind: 'observation' as const, text: 'It is 777.', cites: ['contract'] }];
  const results = await resultsOf({ ...templateProvider(), compose: () => ({ sections, usage: { inputTokens: 5 } }) });
  const answered = results.filter(({ claims }) => claims);
  assert.equal(answered.length, cases.filter(({ fails }) => !fails).length);
  assert.ok(answered.every(({ faults, supported, usage }) => faults.length && !supported && usage!.inputTokens === 5));
});

it('supports a claim only by what it cites', () => {
  const evidence = [
    { id: 'a', label: 'A', value: { total: -1200 } },
    { id: 'b', label: 'B' },
  ];
  const supported = (cites: string[]) =>
    isSupported({ kind: 'observation', text: 'Down €1,200.', cites }, { evidence });
  assert.deepEqual([['a'], ['b'], []].map(supported), [true, false, false]);
});
