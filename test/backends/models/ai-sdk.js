// A scripted stand-in for a language model.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import * as bank from '../lib/bank.js';
import { describeFiles, PIXEL } from '../lib/files.js';

/** The files of the person's messages. Version 7 tags their data. */
function filesIn(prompt) {
  const parts = prompt.filter(({ role }) => role === 'user').flatMap(({ content }) => content);
  const files = parts.filter(({ type }) => type === 'file');
  return files.map(({ mediaType, data }) => ({ mediaType, bytes: Buffer.from(data.data ?? data, 'base64') }));
}

async function* modelParts(prompt, version) {
  const userText = prompt.findLast((message) => message.role === 'user')?.content.find(({ text }) => text)?.text ?? '';
  const last = prompt.at(-1);
  const results = (last.role === 'tool' ? last.content : [])
    .filter((part) => part.type === 'tool-result')
    .map((part) => ({ tool: part.toolName, output: part.output }));
  const isAboutFiles = /^(describe|$)/i.test(userText) && last.role === 'user';
  const step = isAboutFiles
    ? { text: describeFiles(filesIn(prompt)), calls: [] }
    : bank.scriptedStep(userText, results);

  if (/^report/i.test(userText)) {
    yield { type: 'file', mediaType: 'image/png', data: version === 'v3' ? PIXEL : { type: 'data', data: PIXEL } };
    yield { type: 'source', sourceType: 'document', id: 'source-0', mediaType: 'application/pdf', title: 'Fees' };
  }
  if (/^think/i.test(userText)) {
    yield { type: 'reasoning-start', id: 'thought-0' };
    yield { type: 'reasoning-delta', id: 'thought-0', delta: 'Let me see.' };
    yield { type: 'reasoning-end', id: 'thought-0', providerMetadata: { scripted: { signature: 'abc' } } };
    yield { type: 'source', sourceType: 'url', id: 'source-0', url: 'https://example.com/fees', title: 'Fees' };
  }
  yield { type: 'text-start', id: 'text-0' };
  for (const delta of bank.pieces(step.text)) yield { type: 'text-delta', id: 'text-0', delta };
  if (step.fail) {
    await sleep(20);
    yield { type: 'error', error: new Error(bank.MODEL_ERROR) };
    return;
  }
  yield { type: 'text-end', id: 'text-0' };

  for (const { name: toolName, args, id = `call-${randomUUID().slice(0, 8)}` } of step.calls) {
    const input = JSON.stringify(args);
    yield { type: 'tool-input-start', id, toolName };
    for (const delta of bank.pieces(input)) yield { type: 'tool-input-delta', id, delta };
    yield { type: 'tool-input-end', id };
    yield { type: 'tool-call', toolCallId: id, toolName, input };
  }
  const ending = { length: 'length', filter: 'content-filter' }[step.ending];
  yield {
    type: 'finish',
    finishReason: { unified: ending ?? (step.calls.length > 0 ? 'tool-calls' : 'stop') },
    usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
  };
}

export const scriptedModel = (specificationVersion) => ({
  specificationVersion,
  provider: 'scripted',
  modelId: 'scripted',
  supportedUrls: {},
  doStream: async ({ prompt }) => ({ stream: ReadableStream.from(modelParts(prompt, specificationVersion)) }),
});

export const model = scriptedModel('v4');
