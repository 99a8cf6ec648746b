import { Client, SdkHttpError, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { webAddress } from '../../../model/web-address.js';
import { messageOf } from '../tool-error.js';
import { HttpTransport } from './http-transport.js';

type HeaderValues = Record<string, string>;

/** A server that speaks Streamable HTTP. Each person gets a session of their own. */
export interface HttpServer {
  url: string | URL;
  /** A function is asked before each request. `user` is percent-encoded, and empty for the shared list of tools. */
  headers?: HeaderValues | ((person: { user: string }) => HeaderValues | Promise<HeaderValues>);
}

/** A program that speaks MCP on its standard streams. One process serves everybody. */
export interface StdioServer {
  command: string;
  args?: string[];
  /** It inherits only a few variables beside these, such as `PATH` and `HOME`. */
  env?: Record<string, string>;
  cwd?: string;
}

export type McpServer = HttpServer | StdioServer;

export const isHttp = (server: McpServer): server is HttpServer => 'url' in server && server.url !== undefined;

export function checkServer(server: McpServer): void {
  const { url, command } = { ...server } as Partial<HttpServer & StdioServer>;
  if (!url === !command) throw new TypeError('mcpTools() takes either { url, headers } or { command, args, env }.');
  if (url && !webAddress(String(url))) {
    throw new TypeError("An MCP server's url must be a whole address that starts with http:// or https://.");
  }
}

/** Names a server without its query, password or arguments, which may be secret. */
export function labelOf(server: McpServer): string {
  if (!isHttp(server)) return `MCP server "${server.command}"`;
  const { origin, pathname } = new URL(server.url);
  return `MCP server at ${origin}${pathname}`;
}

function transportTo(server: McpServer, user: string): Transport {
  if (!isHttp(server)) return new StdioClientTransport(server);
  const { url, headers } = server;
  return new HttpTransport(new URL(url), {
    async fetch(address, init) {
      const given = typeof headers === 'function' ? await headers({ user: encodeURIComponent(user) }) : headers;
      const all = new Headers(given);
      new Headers(init?.headers).forEach((value, name) => all.set(name, value));
      return fetch(address, { ...init, headers: all });
    },
  });
}

/** An error and its causes. */
const chainOf = (error: unknown): Error[] => (error instanceof Error ? [error, ...chainOf(error.cause)] : []);

function adviceFor(server: McpServer, error: unknown): string {
  const chain = chainOf(error);
  const cause = messageOf(chain.at(-1) ?? error).replace(/\s+/g, ' ');
  if (!isHttp(server)) {
    return cause.includes('ENOENT')
      ? 'could not be started, because that program or its cwd was not found: install it, or give its full path'
      : `could not be started (${cause}): run the command yourself to see why`;
  }
  const status = chain.find((each) => each instanceof SdkHttpError)?.status;
  if (status === 401 || status === 403) return `refused the connection (${status}): check its headers`;
  return status
    ? `answered ${status}: check that the url is its Streamable HTTP endpoint`
    : `could not be reached (${cause}): start it, or correct the url`;
}

/** One sentence that says why a server gave no tools, and what to do. */
export const failureOf = (server: McpServer, cause: unknown): Error =>
  new Error(`The ${labelOf(server)} ${adviceFor(server, cause)}.`, { cause });

/** Connects in the newest revision that the server speaks. `prepare` sets the client's handlers. */
export async function connect(
  server: McpServer,
  user: string,
  prepare: (client: Client) => void,
  onToolsChanged?: () => void,
): Promise<Client> {
  const client = new Client(
    { name: 'tool-confirmation', version: '1' },
    {
      capabilities: { elicitation: { form: {} } },
      versionNegotiation: { mode: 'auto', probe: { timeoutMs: 15_000 } },
      listChanged: onToolsChanged && { tools: { autoRefresh: false, debounceMs: 0, onChanged: onToolsChanged } },
    },
  );
  prepare(client);
  try {
    await client.connect(transportTo(server, user));
    return client;
  } catch (error) {
    await client.close();
    throw error;
  }
}
