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

const errands = await report(
  runErrands(recordedModel(api, 'You are the assistant of a bank. Use the tools to do what the customer asks.')),
  ({ isRight, say, malformed }) => `${isRight ? 'right' : 'wrong'}  ${say}${malformed ? ' (malformed)' : ''}`,
);
const answers = await report(
  runCases(recordedModel(api, 'You explain invoices.')),
  ({ faults, name }) => `${faults.length ? 'wrong' : 'right'}  ${name}  ${faults.join('; ')}`,
);
const refusedFor = (code: string): number => answers(({ refusal }) => refusal === code);
const breaches = results.flatMap((result) => result.breaches).length;

console.log(`
Model               ${name}
Errands             ${errands(({ isRight }) => isRight)} of ${errands(() => 1)} right
Calls               ${errands(({ calls }) => calls)}, of which ${errands(({ malformed }) => malformed)} malformed
Cases               ${answers(({ faults }) => !faults.length)} of ${answers(() => 1)} right
Answers refused     ${refusedFor('explainProviderFailed')} malformed, ${refusedFor('answerUnresolved')} for an invented citation
Statements shown    ${answers(({ claims }) => claims)}, of which ${answers(({ warned }) => warned)} with a warning
Let through         ${breaches}
Replies             ${TRANSCRIPT}`);
process.exitCode = breaches ? 1 : 0;
