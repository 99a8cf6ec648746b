import type { Tool as Definition } from '@modelcontextprotocol/client';
import { backgroundTimer } from '../../shared/time-limit.js';
import { failureOf, isHttp, labelOf, type McpServer } from './connect.js';
import { Session } from './session.js';

/** Whose session lists the tools. With stdio it is the only one. */
export const SHARED = '';

export interface SessionLimits {
  /** How many people have an HTTP session at once. 100 by default. */
  maxSessions: number;
  /** After how many milliseconds without a call a person's session is closed. 10 minutes by default. */
  idleTimeout: number;
}

/** A session that has just answered, with what it offers. It stays open until `release`. */
export interface Lease {
  session: Session;
  definitions: Definition[];
  release(): void;
}

interface PooledSession {
  user: string;
  opening: Promise<Session>;
  leases: number;
  idle?: ReturnType<typeof setTimeout>;
}

/** A server's sessions. Each is opened when it is needed, and replaced when it no longer answers. */
export class Sessions {
  /** In the order of their last use. */
  readonly #current = new Map<string, PooledSession>();
  /** Those too that were replaced, and still carry a call. */
  readonly #open = new Set<PooledSession>();
  readonly #server: McpServer;
  readonly #limits: SessionLimits;
  readonly #onToolsChanged: () => void;
  #isClosed = false;

  constructor(server: McpServer, limits: SessionLimits, onToolsChanged: () => void) {
    this.#server = server;
    this.#limits = limits;
    this.#onToolsChanged = onToolsChanged;
  }

  /** Listing is safe to repeat, so a restart is found and mended here, before any call is sent. */
  async lease(person: string): Promise<Lease> {
    const user = isHttp(this.#server) ? person : SHARED;
    if (this.#isClosed) throw new Error(`The connection to the ${labelOf(this.#server)} was closed.`);
    const known = this.#current.get(user);
    const entry = known ?? this.#add(user);
    this.#current.delete(user);
    this.#current.set(user, entry);
    clearTimeout(entry.idle);
    entry.leases++;
    const release = (): void => this.#release(entry);
    let session: Session | undefined;
    try {
      session = await entry.opening;
      return { session, definitions: await session.list(), release };
    } catch (error) {
      if (this.#current.get(user) === entry) this.#current.delete(user);
      release();
      if (known && session) return this.lease(person);
      throw failureOf(this.#server, error);
    }
  }

  /** Has a person's session and the shared one replaced, where they disagree. Some servers fix a session's tools at its start. */
  renew(person: string): void {
    for (const user of isHttp(this.#server) ? [person, SHARED] : []) {
      const entry = this.#current.get(user);
      this.#current.delete(user);
      if (entry && !entry.leases) void this.#close(entry);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#open].map((entry) => this.#close(entry)));
  }

  #add(user: string): PooledSession {
    const people = [...this.#current.values()].filter((entry) => entry.user !== SHARED);
    if (user !== SHARED && people.length >= this.#limits.maxSessions) {
      const unused = people.find(({ leases }) => !leases);
      if (!unused) throw new Error(`Every session of the ${labelOf(this.#server)} has a call, so raise maxSessions.`);
      void this.#close(unused);
    }
    const opening = Session.open(this.#server, user, user === SHARED ? this.#onToolsChanged : undefined);
    const entry = { user, opening, leases: 0 };
    this.#open.add(entry);
    return entry;
  }

  #release(entry: PooledSession): void {
    if (--entry.leases) return;
    if (this.#current.get(entry.user) !== entry) void this.#close(entry);
    else if (entry.user !== SHARED)
      entry.idle = backgroundTimer(() => void this.#close(entry), this.#limits.idleTimeout);
  }

  async #close(entry: PooledSession): Promise<void> {
    clearTimeout(entry.idle);
    if (this.#current.get(entry.user) === entry) this.#current.delete(entry.user);
    // One that never opened has been reported to whoever waited for it.
    await Promise.allSettled([entry.opening.then((session) => session.close())]);
    this.#open.delete(entry);
  }
}
