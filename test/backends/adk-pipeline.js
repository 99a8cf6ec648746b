// Three steps in a row, of which the second asks for confirmation.
import { LlmAgent, SequentialAgent } from '@google/adk';
import { model, modelThatSays } from './models/adk.js';

export const pipelineOf = (tools) =>
  new SequentialAgent({
    name: 'pipeline',
    subAgents: [
      new LlmAgent({ name: 'before', model: modelThatSays('First step.') }),
      new LlmAgent({ name: 'teller', model, tools }),
      new LlmAgent({ name: 'after', model: modelThatSays('Last step.') }),
    ],
  });
