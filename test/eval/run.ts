// Puts the cases to a provider: npm run eval [-- a module that exports `provider`].
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { invoiceTemplates } from '../../demo/invoices/templates.js';
import { providerFrom } from '../../demo/server/model.js';
import { templateProvider, type Provider } from '../../src/core.js';
import { cases } from './cases.js';
import { evaluate, type Result } from './evaluate.js';

async function chosenProvider(file?: string): Promise<Provider> {
  if (file) {
    const { provider } = await import(pathToFileURL(path.resolve(file)).href);
    if (typeof provider?.compose === 'function') return provider;
    throw new Error(`${file} must export \`provider\`, with a compose() method.`);
  }
  const { DEMO_MODEL, DEMO_MODEL_URL } = process.env;
  return DEMO_MODEL?.trim() || DEMO_MODEL_URL?.trim()
    ? providerFrom(process.env)
    : templateProvider({ templates: invoiceTemplates });
}

const provider = await chosenProvider(process.argv[2]).catch((error) => {
  console.error(error.message);
  process.exit(1);
});

const results: Result[] = [];
for (const test of cases) {
  const result = await evaluate(provider, test);
  results.push(result);
  const { name, faults, supported, claims } = result;
  console.log(
    `${faults.length ? 'wrong' : 'right'}  ${name.padEnd(26)} ${supported}/${claims}  ${faults.join('; ')}`.trim(),
  );
}

const sum = (count: (result: Result) => number | undefined): number =>
  results.reduce((total, result) => total + (count(result) ?? 0), 0);
const times = results.map(({ milliseconds }) => milliseconds).sort((a, b) => a - b);
const tokens = `${sum(({ usage }) => usage?.inputTokens)} in, ${sum(({ usage }) => usage?.outputTokens)} out`;
console.log(`
Provider          ${provider.name}
Correctness       ${sum(({ faults }) => Number(!faults.length))} of ${results.length} cases
Evidence support  ${sum(({ supported }) => supported)} of ${sum(({ claims }) => claims)} claims
Latency           median ${times[times.length >> 1]!.toFixed(1)} ms, slowest ${times.at(-1)!.toFixed(1)} ms
Tokens            ${results.some(({ usage }) => usage) ? tokens : 'none reported'}`);
