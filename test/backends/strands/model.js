// A scripted stand-in for a language model.
import { randomUUID } from 'node:crypto';
import { Model } from '@strands-agents/sdk';
import * as bank from '../lib/bank.js';

class ScriptedModel extends Model {
  updateConfig() {}

  getConfig() {
    return { modelId: 'scripted', contextWindowLimit: 100_000 };
  }

  async *stream(messages) {
    const blocks = (role) => messages.filter((message) => message.role === role).flatMap((message) => message.content);
    const results = messages
      .at(-1)
      .content.filter((block) => block.type === 'toolResultBlock')
      .map((result) => ({
        tool: blocks('assistant').find((block) => block.toolUseId === result.toolUseId)?.name,
        output: result.content[0]?.json ?? result.content[0]?.text,
      }));
    const step = bank.scriptedStep(blocks('user').findLast((block) => block.text)?.text ?? '', results);

    yield { type: 'modelMessageStartEvent', role: 'assistant' };
    yield { type: 'modelContentBlockStartEvent' };
    for (const text of bank.pieces(step.text)) {
      yield { type: 'modelContentBlockDeltaEvent', delta: { type: 'textDelta', text } };
    }
    if (step.fail) throw new Error(bank.MODEL_ERROR);
    yield { type: 'modelContentBlockStopEvent' };

    for (const { name, args, id: toolUseId = `call-${randomUUID().slice(0, 8)}` } of step.calls) {
      yield { type: 'modelContentBlockStartEvent', start: { type: 'toolUseStart', name, toolUseId } };
      for (const input of bank.pieces(JSON.stringify(args))) {
        yield { type: 'modelContentBlockDeltaEvent', delta: { type: 'toolUseInputDelta', input } };
      }
      yield { type: 'modelContentBlockStopEvent' };
    }
    const ending = { length: 'maxTokens', filter: 'contentFiltered' }[step.ending];
    yield { type: 'modelMessageStopEvent', stopReason: ending ?? (step.calls.length > 0 ? 'toolUse' : 'endTurn') };
  }
}

export const model = new ScriptedModel();
