// An MCP server on the official SDK, over Streamable HTTP. It speaks revision 2025-11-25 with sessions, or 2026-07-28.
import {
  createMcpHandler,
  inputRequired,
  McpServer,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { randomUUID } from 'node:crypto';
import * as z from 'zod';

const said = (text) => ({ content: [{ type: 'text', text }] });
const SEATS = { type: 'object', properties: { seats: { type: 'integer', minimum: 1 } }, required: ['seats'] };

/** Tests read `log`, and change `state` to change the tools. */
export function shop({ modern = false } = {}) {
  const log = [];
  const state = { description: 'Works with an order.', extra: false, insists: false, beforeRefund() {} };
  const sessions = new Map();

  /** Asks twice in the same words, so that an answer could go to the wrong question. */
  async function book({ show }, { mcpReq }) {
    const question = { message: `How many seats for ${show}?`, requestedSchema: SEATS };
    const answers = JSON.parse(mcpReq.requestState?.() ?? '[]');
    if (mcpReq.inputResponses) answers.push(mcpReq.inputResponses.seats);
    else log.push(`book ${show}`);
    if (state.insists && answers.length) log.push(answers.pop().action);
    while (answers.length < 2 && answers.every(({ action }) => action === 'accept')) {
      const inputRequests = { seats: inputRequired.elicit(question) };
      if (modern) return inputRequired({ inputRequests, requestState: JSON.stringify(answers) });
      answers.push(await mcpReq.elicitInput(question, state.asksInReply ? { relatedRequestId: mcpReq.id } : {}));
    }
    const text = `${show}: ${answers.map(({ action, content }) => content?.seats ?? action).join(', ')}`;
    log.push(text);
    return said(text);
  }

  function build() {
    const server = new McpServer({ name: 'shop', version: '1.0.0' });
    const { description } = state;
    const inputSchema = z.object({ amount: z.number().positive() });
    server.registerTool('orders.refund', { description, inputSchema }, async ({ amount }, { http }) => {
      log.push(`refund ${amount} as ${http.req.headers.get('x-user')}`);
      await state.beforeRefund();
      return amount > 1000 ? { ...said('Too much.'), isError: true } : said(`Refunded ${amount}.`);
    });
    server.registerTool('find', { description, annotations: { readOnlyHint: true } }, () => said('Found.'));
    server.registerTool('book', { inputSchema: z.object({ show: z.string() }) }, book);
    if (state.extra) server.registerTool('extra', { annotations: { readOnlyHint: true } }, () => said('New.'));
    return server;
  }

  async function withSessions(request) {
    const id = request.headers.get('mcp-session-id');
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response('No such session.', { status: 404 });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (opened) => sessions.set(opened, transport),
      onsessionclosed: (closed) => sessions.delete(closed),
    });
    await build().connect(transport);
    return transport.handleRequest(request);
  }

  const handler = createMcpHandler(build);
  return { log, state, sessions, fetch: modern ? (request) => handler.fetch(request) : withSessions };
}
