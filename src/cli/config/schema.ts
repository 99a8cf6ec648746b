// The config file. Its types, its checks and the JSON Schema for editors all come from here.
import * as z from 'zod';
import { address, count, headers, headerValue, section, text } from './fields.js';
import { mcpServerSchema } from './mcp-schema.js';
import { ruleSchema } from './rule-schema.js';

const model = section({
  url: address.describe("The API's base address, which often ends in /v1."),
  name: text,
  key: headerValue.optional(),
});

const agent = section({
  protocol: z.enum(['ag-ui', 'ai-sdk', 'adk', 'langgraph']),
  endpoint: address,
  assistantId: text.optional().describe("ADK's app, or LangGraph's graph or assistant."),
  headers: headers.optional(),
  acceptsEdits: z.boolean().optional().describe('Set it only if the agent runs the arguments as the user edited them.'),
}).refine(({ protocol, assistantId }) => assistantId || !['adk', 'langgraph'].includes(protocol), {
  path: ['assistantId'],
  error: "is missing: name ADK's app, or LangGraph's graph.",
});

const isSafeForKeys = (url: string): boolean =>
  new URL(url).protocol === 'https:' || ['localhost', '127.0.0.1', '[::1]'].includes(new URL(url).hostname);

const AUTH = '{"secret": …}, {"jwks": …, "issuer": …, "audience": …} or "anonymous".';

const auth = z.union(
  [
    section({ secret: text.min(32, 'must have at least 32 characters, as "openssl rand -hex 32" gives.') }),
    section({ jwks: address.refine(isSafeForKeys, 'must start with https://.'), issuer: text, audience: text }),
    z.literal('anonymous'),
  ],
  { error: ({ input }) => (input === undefined ? `is missing: set it to ${AUTH}` : `must be ${AUTH}`) },
);

const origin = address.refine((value) => !value.includes('*'), 'must be one exact origin, without a *.');

export const isPostgres = (database: string): boolean => /^postgres(ql)?:\/\//i.test(database);

const database = text.refine(
  (value) => isPostgres(value) || !/:\/\/|^postgres(ql)?:|\b(host|password)=/i.test(value),
  'must be a folder, or an address that starts with postgres://.',
);

/** Each part of the file, checked on its own. */
export const partsSchema = section({
  $schema: z.string().optional(),
  envFile: text.optional().describe('A file of NAME=value lines, for the variables that the environment lacks.'),
  model: model.optional().describe('A language model behind an OpenAI-compatible API.'),
  instructions: z.string().optional().describe('The system prompt.'),
  historyLimit: count
    .optional()
    .describe('How many of the latest messages are sent on. 60 by default, and all to an agent.'),
  mcpServers: z.record(z.string(), mcpServerSchema).optional().describe('Where the tools come from, by any name.'),
  agent: agent.optional().describe('An agent of your own, in place of model, instructions and mcpServers.'),
  tools: z.record(z.string(), ruleSchema).default({}).describe("Rules, by the tool's name."),
  auth: auth.describe('How users sign in.'),
  allowedOrigins: z.array(origin).optional().describe('The sites whose pages may use this server.'),
  rateLimit: section({
    perMinute: count.optional().describe('Turns for each user. 120 by default.'),
    visitorsPerHour: count.optional().describe('Anonymous ids for each client address. 120 by default.'),
  }).optional(),
  proxies: z.int().min(0, 'must be at least 0.').optional().describe('How many reverse proxies stand in front.'),
  database: database.default('./data').describe('A folder for PGlite, or a postgres:// address.'),
  webhook: section({
    url: address,
    secret: text,
    link: address.optional().describe("The inbox's public address."),
  })
    .optional()
    .describe('Hears when a call awaits approval, and how it ends.'),
});

/** The whole file. */
export const configSchema = partsSchema.superRefine((config, context) => {
  const refuse = (message: string, ...path: string[]): void => context.addIssue({ code: 'custom', message, path });
  if (!config.model && !config.agent) refuse('is missing: name a model, or an agent in its place.', 'model');
  for (const key of ['model', 'instructions', 'mcpServers'] as const) {
    if (config.agent && config[key] !== undefined) refuse('has no use beside agent, so remove one of the two.', key);
  }
  for (const [name, { approval }] of Object.entries(config.tools)) {
    if (approval && config.auth === 'anonymous') {
      refuse('needs users with roles, so auth cannot be "anonymous".', 'tools', name, 'approval');
    }
  }
});

export type Config = z.output<typeof configSchema>;
