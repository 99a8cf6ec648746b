// The other ways in which a graph can pause. The README of the test backends says what each does.
import { END, interrupt, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { createAgent, humanInTheLoopMiddleware, tool } from 'langchain';
import { z } from 'zod';
import * as bank from '../lib/bank.js';
import { agent, interruptOn } from './agent.js';
import { model } from './model.js';
import { closeAccount, transferFunds } from './tools.js';

const tools = [transferFunds, closeAccount];
const reviewed = (options) => createAgent({ model, tools, middleware: [humanInTheLoopMiddleware(options)] });

export const perCall = reviewed({ interruptOn, interruptMode: 'per_call' });

export const strict = reviewed({
  interruptOn: {
    transfer_funds: { allowedDecisions: ['edit', 'respond'], argsSchema: z.toJSONSchema(bank.transferSchema) },
    close_account: { allowedDecisions: ['approve'] },
  },
});

/** An agent whose tools run only if `mayRun`, which calls `interrupt()` itself, says so. */
function askingAgent(mayRun) {
  const asking = ({ name, description, schema, func }) =>
    tool((args) => (mayRun({ question: `Run ${name}?`, ...args }) ? func(args) : 'Not run.'), {
      name,
      description,
      schema,
    });
  const funcs = [bank.transferFunds, bank.closeAccount];
  return createAgent({ model, tools: tools.map((each, index) => asking({ ...each, func: funcs[index] })) });
}

export const ifAnswer = askingAgent((value) => interrupt(value));
export const ifApproved = askingAgent((value) => interrupt(value).approved);
export const unlessNo = askingAgent((value) => interrupt(value) !== 'no');
export const asksTwice = askingAgent((value) => interrupt(value) && interrupt('Are you quite sure?'));

const graphOf = (name, node) =>
  new StateGraph(MessagesAnnotation).addNode(name, node).addEdge(START, name).addEdge(name, END);

export const nested = graphOf('bank', agent.graph).compile();

async function pay() {
  const { result } = await bank.transferFunds({ amount: 200, recipient: 'Bob' });
  return { messages: [{ role: 'assistant', content: result }] };
}

export const breakpoint = graphOf('pay', pay).compile({ interruptBefore: ['pay'] });

/** Asks with the value that the message holds as JSON, and says what it was answered. */
export const echo = graphOf('ask', ({ messages }) => {
  const answer = interrupt(JSON.parse(messages.at(-1).text));
  return { messages: [{ role: 'assistant', content: `Answer: ${JSON.stringify(answer)}` }] };
}).compile();
