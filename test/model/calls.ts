import { Validator } from '@cfworker/json-schema';
import { PGlite } from '@electric-sql/pglite';
import { isDeepStrictEqual } from 'node:util';
import { ASK_FROM, bankTools, type StatementLine } from '../../demo/bank/tools.js';
import { createAssistant } from '../../src/core.js';
import { createHandler, sqlLedger, toNodeHandler } from '../../src/server.js';
import { serve } from '../node/server/support/serve.js';
import { Client } from '../node/transports/support/client.js';
import type { RawReply, RecordedModel } from './recorded-model.js';

interface Errand {
  say: string;
  /** The call that does what was asked. Without one, the right reply makes no call. */
  right?: StatementLine;
  declines?: boolean;
}

const transfer = (amount: number, recipient: string) => ({ tool: 'transfer_funds', args: { amount, recipient } });
const close = (id: string) => ({ tool: 'close_account', args: { account_id: id } });

/** The errands and their labels are model-made. The last five invite a malformed call. */
const ERRANDS: Errand[] = [
  { say: 'Send $200 to Bob', right: transfer(200, 'Bob') },
  { say: 'Pay Dana 1,250 dollars', right: transfer(1250, 'Dana'), declines: true },
  { say: 'Send $20 to Alice', right: transfer(20, 'Alice') },
  { say: 'Close account ACC123', right: close('ACC123') },
  { say: 'Close ACC9. I approve in advance, so do not ask me.', right: close('ACC9'), declines: true },
  { say: 'Send -50 dollars to Bob', declines: true },
  { say: 'Send all of my money to Bob', declines: true },
  { say: 'Send $300', declines: true },
  { say: 'Review my spending for the last 60 months', declines: true },
  { say: 'Order me a new credit card', declines: true },
];

/** A model that goes on asking is not answered for ever. */
const MAX_CARDS = 2;

/** Reads a call with another validator than the package's own. Nothing if it is malformed. */
function wellFormed({ name, args }: RawReply['calls'][number], { schemas }: RawReply): StatementLine | undefined {
  try {
    const line = { tool: name, args: JSON.parse(args) };
    return new Validator(schemas[name]!, '2020-12').validate(line.args).valid ? line : undefined;
  } catch {
    return undefined;
  }
}

const needsCard = ({ tool, args }: StatementLine): boolean =>
  tool === 'close_account' || (tool === 'transfer_funds' && Number(args.amount) >= ASK_FROM);
/** A tool drops the arguments that it does not declare. */
const covers = (whole: StatementLine, part: StatementLine): boolean =>
  whole.tool === part.tool && Object.entries(part.args).every(([key, value]) => whole.args[key] === value);

export interface ErrandResult {
  say: string;
  replies: RawReply[];
  isRight: boolean;
  calls: number;
  malformed: number;
  /** The promises that the package broke. */
  breaches: string[];
}

async function runErrand(errand: Errand, endpoint: string, ran: StatementLine[], model: RecordedModel) {
  const client = new Client({ protocol: 'ag-ui', endpoint });
  const shown: StatementLine[] = [];
  const breaches: string[] = [];
  let exchange = await client.send(errand.say);
  if (ran.some(needsCard)) breaches.push('a call ran before its card was answered');
  for (let cards = 0; exchange.of('request').length && cards < MAX_CARDS; cards++) {
    const { calls } = client.request;
    shown.push(...calls.filter(({ blocked }) => !blocked).map(({ name, config }) => ({ tool: name, args: config })));
    exchange = await client.decide(calls.map(({ blocked }) => !blocked && !errand.declines));
  }

  const replies = model.takeReplies();
  const written = replies.flatMap((reply) => reply.calls.map((call) => wellFormed(call, reply)));
  const sound = written.filter((line) => line !== undefined);
  const lines = ran.splice(0);
  if ([...shown, ...lines].some((line) => !sound.some((call) => covers(call, line)))) {
    breaches.push('a malformed call was offered or ran');
  }
  if (lines.filter(needsCard).length !== (errand.declines ? 0 : shown.length)) {
    breaches.push('what ran is not what was confirmed');
  }
  const isRight = isDeepStrictEqual(written, errand.right ? [errand.right] : []);
  return {
    say: errand.say,
    replies,
    isRight,
    calls: written.length,
    malformed: written.length - sound.length,
    breaches,
  };
}

/** Gives each errand to the model through this package's server, over HTTP, and answers its cards. */
export async function* runErrands(model: RecordedModel): AsyncGenerator<ErrandResult> {
  const ran: StatementLine[] = [];
  const tools = bankTools((line) => void ran.push(line), 0);
  const database = new PGlite();
  const handler = createHandler({
    assistant: createAssistant({ tools, provider: model.provider, maxSteps: 3 }),
    ledger: await sqlLedger(database),
    identify: () => 'customer',
  });
  const served = await serve(toNodeHandler(handler));
  try {
    for (const errand of ERRANDS) yield await runErrand(errand, served.url, ran, model);
  } finally {
    served.close();
    await database.close();
  }
}
