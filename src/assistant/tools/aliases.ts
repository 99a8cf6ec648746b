// A tool whose name providers would refuse has an alias. Only the model sees that: the ledger and the card have the name.
import type { Message } from '../../model/messages.js';
import type { Tool } from './tool.js';

type Tools = ReadonlyMap<string, Tool>;

/** The name of the tool that a model means. */
export const nameBehind = (tools: Tools, called: string): string =>
  [...tools.values()].find(({ alias }) => alias === called)?.name ?? called;

/** Renames the calls in a provider's own copy of a conversation. It does so in place, which leaves large results unread. */
export function withAliases(tools: Tools, copies: Message[]): Message[] {
  for (const message of copies) {
    const named = message.role === 'user' ? [] : message.role === 'tool' ? message.results : message.calls;
    for (const each of named) each.name = tools.get(each.name)?.alias ?? each.name;
  }
  return copies;
}
