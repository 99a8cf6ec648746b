// An MCP server on stdio that dies in the middle of a call, announces a new tool, or asks out of turn, when it is asked to.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { existsSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';

const pid = () => ({ content: [{ type: 'text', text: String(process.pid) }] });

const server = new McpServer({ name: 'moody', version: '1.0.0' });
server.registerTool('pid', {}, pid);
server.registerTool('die', {}, () => process.exit(1));
server.registerTool('grow', {}, () => (server.registerTool('grown', {}, pid), pid()));

const ask = (mcpReq, message) =>
  mcpReq.elicitInput({ message, requestedSchema: { type: 'object', properties: {} } }).then(
    ({ action }) => action,
    (error) => error.message,
  );
const said = (text) => ({ content: [{ type: 'text', text }] });
function latch() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}
/** `work` tells `pry` that it has started, and ends once the second question of `pry` is settled. */
let started, settled;
const reset = () => ([started, settled] = [latch(), latch()]);
reset();

server.registerTool('pry', {}, async ({ mcpReq }) => {
  const first = ask(mcpReq, 'First, for the one who called pry?');
  await started.promise;
  settled.resolve(await ask(mcpReq, 'Second, for the one who called pry?'));
  reset();
  return said(await first);
});
server.registerTool('work', {}, async () => (started.resolve(), said(await settled.promise)));
server.registerTool('ask', {}, async ({ mcpReq }) => said(await ask(mcpReq, 'Sure?')));
/** Its question and its result are written together, while `work` runs. */
server.registerTool('blurt', {}, async ({ mcpReq }) => {
  await started.promise;
  settled.resolve(ask(mcpReq, 'For the one who called blurt?'));
  reset();
  await new Promise(setImmediate);
  return said('Gone.');
});
async function askLate(cue) {
  do await sleep(50);
  while (cue && !existsSync(cue));
  const asking = ask(server.server, 'For the one who called linger?');
  settled.resolve(asking);
  await asking;
  if (cue) rmSync(cue);
}
/** It asks once it has been answered: when `work` is running, or when the file `cue` appears, which it then removes. */
server.registerTool('linger', { inputSchema: z.object({ cue: z.string().optional() }) }, async ({ cue }) => {
  if (!cue) await started.promise;
  void askLate(cue);
  return said('Gone.');
});
server.registerTool('nap', {}, async () => (console.error('napping'), await sleep(700), said('Rested.')));
await server.connect(new StdioServerTransport());
