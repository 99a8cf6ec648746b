import type { Tool } from '../../core.js';
import { mcpTools } from '../../mcp.js';
import { UNASKED_KEYS, type McpEntry } from '../config/mcp-schema.js';
import type { ConfigFile } from '../config/read.js';
import { readEnvFile } from '../config/variables.js';
import { likelyWord } from '../spelling.js';
import { headersFor } from './headers.js';
import { inOwnGroup } from './own-group.js';
import { ruleMistake } from './rule-mistake.js';

type ServerAndOptions = Required<Parameters<typeof mcpTools>>;

/** The tools of all of a config's MCP servers. */
export interface McpServers {
  tools: Tool[];
  close(): Promise<void>;
}

interface Started extends McpServers {
  name: string;
  /** The names of the tools that its entry leaves out, too. */
  allNames: string[];
}

function serverOf(entry: McpEntry, file: ConfigFile): ServerAndOptions[0] {
  const { command, args, env, envFile, cwd = '.' } = entry;
  if (command) {
    return inOwnGroup({
      command,
      args,
      env: { ...(envFile && readEnvFile(file.resolve(envFile))), ...env },
      cwd: file.resolve(cwd),
    });
  }
  return {
    url: (entry.url ?? entry.serverUrl ?? entry.httpUrl)!,
    headers: ({ user }) => headersFor(user, entry.headers),
  };
}

/** The tools that an entry's lists leave. A misspelt name there would offer a tool that was meant to be left out. */
function offered(tools: Tool[], name: string, entry: McpEntry, file: ConfigFile): Tool[] {
  const names = tools.map((tool) => tool.name);
  const lists = { includeTools: true, tools: true, excludeTools: false, disabledTools: false };
  return Object.entries(lists).reduce((left, [key, keeps]) => {
    const listed = entry[key as keyof typeof lists];
    if (!listed) return left;
    const stray = listed.find((each) => each !== '*' && !names.includes(each));
    if (stray) throw file.mistake(['mcpServers', name, key], `names no tool in "${stray}"${likelyWord(stray, names)}`);
    return left.filter((tool) => (listed.includes('*') || listed.includes(tool.name)) === keeps);
  }, tools);
}

async function start(name: string, entry: McpEntry, file: ConfigFile): Promise<Started> {
  for (const key of UNASKED_KEYS.filter((each) => entry[each] === true || Object.keys(entry[each] ?? {}).length)) {
    const advice = 'is ignored: a tool runs unasked only by a rule with "permission": "allow".';
    console.error(file.mistake(['mcpServers', name, key], advice).message);
  }
  const { tools, close } = await mcpTools(serverOf(entry, file), {
    trustAnnotations: entry.trustAnnotations,
    tools: file.config.tools as ServerAndOptions[1]['tools'],
    otherRules: 'ignore',
  }).catch((error: Error) => {
    const message = error.message.replace(`"${process.execPath}"`, () => `"${entry.command}"`);
    const reason = file.conceal(message).replace(/^The /, 'the ');
    throw ruleMistake(error, file) ?? file.mistake(['mcpServers', name], `cannot be used, as ${reason}`);
  });
  try {
    return { name, tools: offered(tools, name, entry, file), allNames: tools.map((tool) => tool.name), close };
  } catch (error) {
    await close();
    throw error;
  }
}

function checkNames(servers: Started[], file: ConfigFile): void {
  const owners = new Map<string, string>();
  for (const { name: server, tools } of servers) {
    for (const { name } of tools) {
      if (owners.has(name)) {
        const clash = `has a tool "${name}", as ${owners.get(name)} does: list it in the excludeTools of one of them.`;
        throw file.mistake(['mcpServers', server], clash);
      }
      owners.set(name, server);
    }
  }
  const names = servers.flatMap(({ allNames }) => allNames);
  const stray = Object.keys(file.config.tools).find((name) => !names.includes(name));
  if (stray !== undefined) throw file.mistake(['tools', stray], `is a rule for no tool${likelyWord(stray, names)}`);
}

/** Starts a config's MCP servers together. If one fails, none is left running. */
export async function startMcpServers(file: ConfigFile): Promise<McpServers> {
  const entries = Object.entries(file.config.mcpServers ?? {});
  const outcomes = await Promise.allSettled(entries.map(([name, entry]) => start(name, entry, file)));
  const servers = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value : []));
  const close = async (): Promise<void> => void (await Promise.all(servers.map((server) => server.close())));
  try {
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    checkNames(servers, file);
  } catch (error) {
    await close();
    throw error;
  }
  return { tools: servers.flatMap(({ tools }) => tools), close };
}
