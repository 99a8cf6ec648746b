// An MCP server on stdio that dies in the middle of a call, announces a new tool, or asks out of turn, when it is asked to.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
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
/** It asks once it has been answered: after `ms`, or else when `work` is running. */
server.registerTool('linger', { inputSchema: z.object({ ms: z.number().optional() }) }, async ({ ms }) => {
  if (!ms) await started.promise;
  const question = { message: 'For the one who called linger?', requestedSchema: { type: 'object', properties: {} } };
  setTimeout(() => {
    settled.resolve(
      server.server.elicitInput(question).then(
        ({ action }) => action,
        ({ message }) => message,
      ),
    );
  }, ms ?? 50);
  return said('Gone.');
});
server.registerTool('nap', {}, async () => (console.error('napping'), await sleep(700), said('Rested.')));
await server.connect(new StdioServerTransport());
