// Drives the server with a real language model. It fails if the package lets a mistake through, not if the model errs.
import { mkdirSync, writeFileSync } from 'node:fs';
import { runCases } from './answers.js';
import { runErrands } from './calls.js';
import { recordedModel } from './recorded-model.js';

const TRANSCRIPT = '.cache/model-run.json';
const { MODEL_URL: url, MODEL: name, MODEL_KEY: key } = process.env;

function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

if (!url || !name)
  stop('Set MODEL_URL to an OpenAI-compatible API, and MODEL to a model there. See docs/real-model.md.');

const api = { url, name, key };
const results = [];
mkdirSync('.cache', { recursive: true });

async function report<Result extends { breaches: string[] }>(run: AsyncIterable<Result>, line: (of: Result) => string) {
  const part: Result[] = [];
  for await (const result of run) {
    console.log([line(result), ...result.breaches.map((breach) => `  BREACH: ${breach}`)].join('\n'));
    part.push(result);
    results.push(result);
    writeFileSync(TRANSCRIPT, JSON.stringify(results, null, 2));
    if (!results[0].replies.length) stop(`${url} gave no reply for the model "${name}". Is it running?`);
  }
  return (count: (of: Result) => unknown): number => part.reduce((sum, result) => sum + Number(count(result)), 0);
}

const parts = {
  async calls() {
    const sum = await report(
      runErrands(recordedModel(api, 'You are the assistant of a bank. Use the tools to do what the customer asks.')),
      ({ isRight, say, malformed }) => `${isRight ? 'right' : 'wrong'}  ${say}${malformed ? ' (malformed)' : ''}`,
    );
    console.log(`
Errands           ${sum(({ isRight }) => isRight)} of ${sum(() => 1)} right
Calls             ${sum(({ calls }) => calls)}, of which ${sum(({ malformed }) => malformed)} malformed\n`);
  },
  async answers() {
    const sum = await report(
      runCases(recordedModel(api, 'You explain invoices.')),
      ({ faults, name }) => `${faults.length ? 'wrong' : 'right'}  ${name}  ${faults.join('; ')}`,
    );
    const refusedFor = (code: string): number => sum(({ refusal }) => refusal === code);
    console.log(`
Cases             ${sum(({ faults }) => !faults.length)} of ${sum(() => 1)} right
Answers refused   ${refusedFor('explainProviderFailed')} malformed, ${refusedFor('answerUnresolved')} for an invented citation
Statements shown  ${sum(({ claims }) => claims)}, of which ${sum(({ warned }) => warned)} with a warning\n`);
  },
};

for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
  if (!Object.hasOwn(parts, part)) stop(`There is no part "${part}". Try: ${Object.keys(parts).join(', ')}.`);
  await parts[part]();
}

const breaches = results.flatMap((result) => result.breaches).length;
console.log(`${breaches} of the mistakes of ${name} got through. Its replies are in ${TRANSCRIPT}.`);
process.exitCode = breaches ? 1 : 0;
