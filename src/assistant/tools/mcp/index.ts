import { atLeastOne } from '../../shared/options.js';
import { LONGEST_TIMER } from '../../shared/time-limit.js';
import { readRules, suggestion, type Rule } from '../rules.js';
import type { Tool } from '../tool.js';
import { checkServer, labelOf, type McpServer } from './connect.js';
import { Sessions, type SessionLimits } from './sessions.js';
import { ToolList } from './tool-list.js';

/** What {@link mcpTools} takes beside its server. */
export interface McpOptions extends Partial<SessionLimits> {
  /** Lets the tools that the server marks as read-only run unasked. */
  trustAnnotations?: boolean;
  /** Rules, by the tool's MCP name. */
  tools?: Record<string, Omit<Rule, 'dependsOn' | 'answers'>>;
  /** With `ignore`, a rule may be for another server's tool. It is then the host's job to find one that is for none. */
  otherRules?: 'refuse' | 'ignore';
}

/** An MCP server's tools, for `createAssistant`. */
export interface McpTools {
  tools: Tool[];
  /** Ends the sessions, or the program. A call that is still open becomes `unknown`. */
  close(): Promise<void>;
}

/** Connects to an MCP server. Each of its tools asks first, unless a rule allows it or its annotations are trusted. */
export async function mcpTools(server: McpServer, options: McpOptions = {}): Promise<McpTools> {
  const { trustAnnotations = false, tools, otherRules, maxSessions = 100, idleTimeout = 600_000, ...rest } = options;
  checkServer(server);
  const [stray] = Object.keys(rest);
  if (stray) throw new TypeError(`mcpTools() has no option "${stray}": rules go in { tools: { NAME: rule } }.`);
  if (typeof trustAnnotations !== 'boolean') throw new TypeError('trustAnnotations must be true or false.');
  const rules = readRules(tools, ['dependsOn', 'answers']);
  const limits = {
    maxSessions: atLeastOne('maxSessions', maxSessions),
    idleTimeout: Math.min(atLeastOne('idleTimeout', idleTimeout), LONGEST_TIMER),
  };

  let isReady = false;
  // If this listing fails, so does the one before the next call, which reports it.
  const sessions = new Sessions(server, limits, () => void (isReady && Promise.allSettled([list.refresh()])));
  const list = new ToolList(sessions, rules, trustAnnotations);
  try {
    await list.refresh();
    const names = list.tools.map(({ name }) => name);
    const unknown = [...rules.keys()].find((name) => !names.includes(name));
    if (unknown !== undefined && otherRules !== 'ignore') {
      throw new TypeError(`The ${labelOf(server)} has no tool for the rule "${unknown}"${suggestion(unknown, names)}`);
    }
  } catch (error) {
    await sessions.close();
    throw error;
  }
  isReady = true;
  return { tools: list.tools, close: () => sessions.close() };
}
