// A scripted stand-in for a language model.
import { BaseLlm } from '@google/adk';
import * as bank from '../lib/bank.js';
import { describeFiles, PIXEL } from '../lib/files.js';

const REPORT = [
  { text: 'Let me add that up.' },
  { executableCode: { language: 'PYTHON', code: 'print(2 * 3)' } },
  { codeExecutionResult: { outcome: 'OUTCOME_OK', output: '6\n' } },
  { inlineData: { mimeType: 'image/png', displayName: 'chart.png', data: PIXEL } },
  { inlineData: { mimeType: 'application/octet-stream', data: '+//+' } },
  { fileData: { mimeType: 'application/pdf', fileUri: 'gs://reports/fees.pdf' } },
];
const GROUNDING = { groundingChunks: [{ web: { uri: 'https://example.com/fees', title: 'Fees' } }] };

const textOf = ({ parts }) => parts.map(({ text = '' }) => text).join('');

/** ADK passes on results, and what other agents said, in the person's role too. */
const isQuestion = (content) =>
  content.role === 'user' &&
  content.parts.some(({ text, inlineData }) => text || inlineData) &&
  !textOf(content).startsWith('For context:');

function stepFor(contents, userText) {
  if (!userText || /^describe/i.test(userText)) {
    const blobs = contents.flatMap(({ parts }) => parts).flatMap(({ inlineData }) => inlineData ?? []);
    const files = blobs.map(({ mimeType, data }) => ({ mediaType: mimeType, bytes: Buffer.from(data, 'base64') }));
    return { text: describeFiles(files), calls: [] };
  }
  if (contents.at(-1).role === 'model') return { text: 'Nothing more to do.', calls: [] };
  const results = contents
    .at(-1)
    .parts.filter((part) => part.functionResponse)
    .map(({ functionResponse }) => ({ tool: functionResponse.name, output: functionResponse.response }));
  return bank.scriptedStep(userText, results);
}

class ScriptedLlm extends BaseLlm {
  constructor(script) {
    super({ model: 'scripted' });
    this.script = script;
  }

  async *generateContentAsync({ contents }, stream) {
    const userText = textOf(contents.findLast(isQuestion) ?? { parts: [] });
    if (/^report/i.test(userText)) {
      return yield { content: { role: 'model', parts: REPORT }, groundingMetadata: GROUNDING };
    }
    const step = this.script(contents, userText);
    if (stream) {
      for (const text of bank.pieces(step.text)) {
        yield { content: { role: 'model', parts: [{ text }] }, partial: true };
      }
    }
    if (step.fail) throw new Error(bank.MODEL_ERROR);
    const finishReason = { length: 'MAX_TOKENS', filter: 'SAFETY' }[step.ending];
    const calls = step.calls.map((functionCall) => ({ functionCall }));
    yield { content: { role: 'model', parts: [{ text: step.text }, ...calls] }, finishReason };
  }
}

export const model = new ScriptedLlm(stepFor);

export const modelThatSays = (text) => new ScriptedLlm(() => ({ text, calls: [] }));
