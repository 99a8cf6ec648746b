// A scripted stand-in for a language model.
import { BaseLlm } from '@google/adk';
import * as bank from '../lib/bank.js';

class ScriptedLlm extends BaseLlm {
  async *generateContentAsync({ contents }, stream) {
    const userText = contents
      .filter((content) => content.role === 'user')
      .flatMap((content) => content.parts)
      .findLast((part) => part.text)?.text;
    const results = (contents.at(-1)?.parts ?? [])
      .filter((part) => part.functionResponse)
      .map(({ functionResponse }) => ({ tool: functionResponse.name, output: functionResponse.response }));
    const nothingNew = contents.at(-1)?.role === 'model';
    const step = nothingNew ? { text: 'Nothing more to do.', calls: [] } : bank.scriptedStep(userText ?? '', results);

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

export const model = new ScriptedLlm({ model: 'scripted' });
