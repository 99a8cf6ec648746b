// An MCP server's entry, as we write it and as the config files of MCP hosts do.
import * as z from 'zod';
import { address, headers, section, text } from './fields.js';

const TYPES = ['stdio', 'local', 'http', 'streamable-http', 'streamableHttp', 'streamable_http', 'sse'] as const;

/** Other hosts run the tools that these name unasked. Here only a rule does. */
export const UNASKED_KEYS = ['autoApprove', 'alwaysAllow', 'trust'] as const;
const IDLE_KEYS = ['name', 'description', 'timeout', 'version', 'gallery', 'dev', 'source'] as const;

const ignored = z.unknown().describe('Accepted from another host, and ignored.');
const ignoring = <Key extends string>(keys: readonly Key[]): Record<Key, typeof ignored> =>
  Object.fromEntries(keys.map((key) => [key, ignored])) as Record<Key, typeof ignored>;

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const names = z.array(text);

const entry = section({
  url: address.describe('Its Streamable HTTP endpoint.'),
  headers,
  command: text.describe('A program that speaks MCP on its standard streams. One process serves every user.'),
  args: z.array(scalar),
  env: z.record(z.string(), scalar),
  envFile: text,
  cwd: text.describe("The program's folder. By default that of this file."),
  trustAnnotations: z.boolean().describe('Lets the tools that the server marks as read-only run unasked.'),
  includeTools: names.describe('The only tools to offer.'),
  excludeTools: names.describe('Tools to leave out.'),
  disabled: z.boolean(),
  type: z.enum(TYPES),
  transportType: z.enum(TYPES),
  serverUrl: address.describe('Another name for url.'),
  httpUrl: address.describe('Another name for url.'),
  tools: names.describe('Another name for includeTools.'),
  disabledTools: names.describe('Another name for excludeTools.'),
  ...ignoring([...UNASKED_KEYS, ...IDLE_KEYS]),
}).partial();

export const mcpServerSchema = entry.superRefine((server, context) => {
  const refuse = (message: string, ...path: string[]): void => context.addIssue({ code: 'custom', message, path });
  const places = (['url', 'serverUrl', 'httpUrl', 'command'] as const).filter((key) => server[key]);
  if (places.length !== 1) return refuse('needs either a url or a command.');
  for (const key of ['type', 'transportType'] as const) {
    if (server[key] === 'sse') refuse('is the older SSE transport: use the Streamable HTTP url, often /mcp.', key);
  }
  for (const key of server.command ? (['headers'] as const) : (['args', 'env', 'envFile', 'cwd'] as const)) {
    if (Object.keys(server[key] ?? {}).length) refuse(`has no use beside ${places[0]}, so remove it.`, key);
  }
  for (const key of [...places, 'args', 'env', 'cwd'] as const) {
    if (JSON.stringify(server[key])?.includes('{user}')) refuse('cannot hold {user}, which only a header can.', key);
  }
});

export type McpEntry = z.output<typeof mcpServerSchema>;
