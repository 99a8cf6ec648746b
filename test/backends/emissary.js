// A server of the Emissary protocol (POST /vac/assistant/{id}) with a scripted model.
//   node emissary.js <port>
// Assistants:
//   bank         answers in JSON.
//   bank-stream  answers in streamed text, seven characters at a time.
//   search       suggests the tools that the question names, and raises the protocol's three errors.
import * as bank from './lib/bank.js';
import { readArgs, serve } from './lib/http.js';

const marker = (request) => `TOOL_CONFIRMATION: ${JSON.stringify(request)}`;
const bankTools = { transfer_funds: bank.transferFunds, close_account: bank.closeAccount };
const needsConfirmation = ({ name, args }) => name === 'close_account' || args.amount >= bank.CONFIRM_FROM;

async function answerAsBank({ question, tools_to_use: chosen, tool_configs: configs }) {
  const step = bank.scriptedStep(question, []);
  if (step.fail) return { error: bank.MODEL_ERROR };
  if (!chosen && step.calls.some(needsConfirmation)) {
    const proposed = Object.fromEntries(step.calls.map(({ name, args }) => [name, args]));
    return { answer: `${step.text} ${marker({ tools: Object.keys(proposed), configs: proposed })}` };
  }

  const calls = chosen?.map((name) => ({ name, args: configs[name] })) ?? step.calls;
  if (calls.length === 0) return { answer: step.text };
  const results = [];
  for (const { name, args } of calls) results.push({ tool: name, output: await bankTools[name](args) });
  const { text, fail } = bank.scriptedStep(question, results);
  return {
    ...(fail ? { error: bank.MODEL_ERROR } : { answer: text }),
    tools_used: results.map(({ tool }) => tool),
    metadata: { tool_results: Object.fromEntries(results.map(({ tool, output }) => [tool, output])) },
  };
}

const SEARCH_TOOLS = ['google-search', 'ai-search', 'file-browser'];
const SEARCH_CONFIGS = { 'ai-search': { datastore_id: 'docs' }, 'file-browser': { bucketUrl: '' } };

function answerAsSearch({ question, tools_to_use: chosen, tool_configs: configs }) {
  if (!chosen) {
    const named = question.match(/\w+-(?:search|browser|tools)/g) ?? ['google-search', 'ai-search'];
    const message = "I'll search for that information";
    return Response.json({ answer: marker({ message, tools: named, configs: SEARCH_CONFIGS }) });
  }
  const refuse = (status, error, more) => Response.json({ error, ...more }, { status });
  if (chosen.includes('admin-tools')) return refuse(403, "User does not have permission for tool 'admin-tools'");
  const unknown = chosen.find((name) => !SEARCH_TOOLS.includes(name));
  if (unknown) return refuse(400, `Tool '${unknown}' not available`, { available_tools: SEARCH_TOOLS });
  if (chosen.includes('file-browser') && !configs['file-browser']?.bucketUrl) {
    return refuse(400, "Tool 'file-browser' requires 'bucketUrl' configuration");
  }
  bank.ledger.push(...chosen.map((tool) => ({ tool, args: configs[tool] ?? {} })));
  const results = Object.fromEntries(chosen.map((tool) => [tool, '3 hits']));
  return Response.json({ answer: 'Here are the results.', tools_used: chosen, metadata: { tool_results: results } });
}

serve(readArgs().port, '/vac/assistant/', async (body, url) => {
  const assistant = url.split('/').at(-1);
  if (assistant === 'search') return answerAsSearch(body);
  if (!['bank', 'bank-stream'].includes(assistant))
    return Response.json({ error: 'No such assistant' }, { status: 404 });

  const reply = await answerAsBank(body).catch((error) => ({ error: error.message }));
  if (assistant === 'bank' || reply.error) return Response.json(reply);
  const pieces = reply.answer.match(/.{1,7}/gs).map((piece) => Buffer.from(piece));
  return new Response(ReadableStream.from(pieces), { headers: { 'content-type': 'text/plain; charset=utf-8' } });
});
