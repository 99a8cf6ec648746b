import type { Rule } from '../rules.js';
import type { Tool, ToolSource } from '../tool.js';
import { hashOf } from './definition.js';
import { Runner } from './runner.js';
import { SHARED, type Sessions } from './sessions.js';
import { toTool } from './to-tool.js';

/** An assistant's tools by name, and which of ours it was given. */
interface Follower {
  tools: WeakRef<Map<string, Tool>>;
  /** A host that picked some of the tools does not want those that come later. */
  picked?: Set<string>;
}

/** A server's tools as they now are. It keeps the assistants that have them up to date. */
export class ToolList implements ToolSource {
  readonly #sessions: Sessions;
  readonly #runner: Runner;
  readonly #rules: ReadonlyMap<string, Rule>;
  readonly #trustAnnotations: boolean;
  readonly #followers = new Set<Follower>();
  /** Each tool as it was at start-up. */
  #first?: Map<string, Tool>;
  #current = new Map<string, Tool>();
  readonly #made = new WeakSet<Tool>();
  #listings = 0;
  #latestTaken = 0;

  constructor(sessions: Sessions, rules: ReadonlyMap<string, Rule>, trustAnnotations: boolean) {
    this.#sessions = sessions;
    this.#runner = new Runner(sessions);
    this.#rules = rules;
    this.#trustAnnotations = trustAnnotations;
  }

  get tools(): Tool[] {
    return [...this.#current.values()];
  }

  async refresh(): Promise<void> {
    const listing = ++this.#listings;
    const { definitions, release } = await this.#sessions.lease(SHARED);
    release();
    const tools = new Map<string, Tool>();
    for (const definition of definitions) {
      const { name } = definition;
      try {
        if (definitions.filter((other) => other.name === name).length > 1) {
          throw new TypeError(`Two tools are named "${name}".`);
        }
        const hash = await hashOf(definition);
        const hasChanged = !!this.#first && this.#first.get(name)?.hash !== hash;
        const terms = { rule: this.#rules.get(name) ?? {}, trustAnnotations: this.#trustAnnotations, hasChanged };
        const tool = { ...(await toTool(definition, terms, this.#runner)), hash, source: this };
        this.#made.add(tool);
        tools.set(name, tool);
      } catch (error) {
        // Later on, a tool that is ambiguous or no longer fits its rule is left out, and the others keep working.
        if (!this.#first) throw error;
      }
    }
    if (listing < this.#latestTaken) return;
    this.#latestTaken = listing;
    this.#first ??= tools;
    this.#current = tools;
    for (const follower of this.#followers) this.#update(follower);
  }

  keepCurrent(tools: Map<string, Tool>): void {
    const given = new Set([...tools.values()].flatMap((tool) => (this.#made.has(tool) ? tool.name : [])));
    const isWhole = [...this.#first!.keys()].every((name) => given.has(name));
    const follower = { tools: new WeakRef(tools), picked: isWhole ? undefined : given };
    this.#followers.add(follower);
    this.#update(follower);
  }

  #update(follower: Follower): void {
    const tools = follower.tools.deref();
    if (!tools) return void this.#followers.delete(follower);
    // A host's own copy, as with an added check, is never replaced. It refuses to run once it is out of date.
    for (const [name, present] of tools) if (this.#made.has(present) && !this.#current.has(name)) tools.delete(name);
    for (const [name, tool] of this.#current) {
      const present = tools.get(name);
      if (present ? this.#made.has(present) : (follower.picked?.has(name) ?? true)) tools.set(name, tool);
    }
  }
}
