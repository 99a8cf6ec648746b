// A scripted stand-in for a language model.
import { createHash, randomUUID } from 'node:crypto';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessageChunk } from '@langchain/core/messages';
import { ChatGenerationChunk } from '@langchain/core/outputs';
import * as bank from '../lib/bank.js';

/** Real providers refuse a history in which a call has no result. */
function checkAnswered(messages) {
  const answered = new Set(messages.map((message) => message.tool_call_id));
  const open = messages.flatMap((message) => message.tool_calls ?? []).find(({ id }) => !answered.has(id));
  if (open) throw new Error(`The call ${open.id} has no result.`);
}

/** Says which files came, by the hash of their bytes. */
function describeFiles({ contentBlocks }) {
  const hashOf = (data) => createHash('sha256').update(data, 'base64').digest('hex');
  const files = contentBlocks.filter(({ data }) => data);
  return files.map(({ mimeType, data }) => `I got ${mimeType} ${hashOf(data)}.`).join(' ');
}

function* chunksFor(messages) {
  checkAnswered(messages);
  const question = messages.findLast(({ type }) => type === 'human');
  const results = messages
    .slice(messages.findLastIndex(({ type }) => type !== 'tool') + 1)
    .map(({ name, content }) => ({ tool: name, output: content }));
  const step = bank.scriptedStep(question.text, results);

  if (/^think/i.test(question.text)) yield { content: [{ type: 'reasoning', reasoning: 'Let me think.' }] };
  for (const content of bank.pieces(describeFiles(question) || step.text)) yield { content };
  if (step.fail) throw new Error(bank.MODEL_ERROR);
  for (const [index, { name, args, id = `call-${randomUUID().slice(0, 8)}` }] of step.calls.entries()) {
    yield { tool_call_chunks: [{ index, id, name, args: '' }] };
    for (const piece of bank.pieces(JSON.stringify(args))) yield { tool_call_chunks: [{ index, args: piece }] };
  }
  const ending = { length: 'length', filter: 'content_filter' }[step.ending];
  yield { response_metadata: { finish_reason: ending ?? (step.calls.length > 0 ? 'tool_calls' : 'stop') } };
}

class ScriptedModel extends BaseChatModel {
  _llmType() {
    return 'scripted';
  }

  bindTools() {
    return this;
  }

  async *_streamResponseChunks(messages, _options, run) {
    const id = `answer-${randomUUID()}`;
    for (const fields of chunksFor(messages)) {
      const message = new AIMessageChunk({ id, content: '', ...fields });
      const chunk = new ChatGenerationChunk({ message, text: message.text });
      yield chunk;
      await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
    }
  }

  async _generate(messages, options, run) {
    let whole;
    for await (const chunk of this._streamResponseChunks(messages, options, run)) whole = whole?.concat(chunk) ?? chunk;
    return { generations: [whole] };
  }
}

export const model = new ScriptedModel({});
