import { StreamableHTTPClientTransport, type Client, type Tool as Definition } from '@modelcontextprotocol/client';
import pLimit from 'p-limit';
import { within } from '../../shared/time-limit.js';
import { Askers } from './askers.js';
import { connect, type McpServer } from './connect.js';

const LIST_TIMEOUT = 20_000;
/** How long a call has the session to itself, so that a question which comes at once can only be its own. */
const HEAD_START = 1000;
const GOODBYE_TIMEOUT = 2000;

/** One connection to a server. */
export class Session {
  readonly askers = new Askers();
  readonly #turnstile = pLimit(1);
  client!: Client;

  static async open(server: McpServer, user: string, onToolsChanged?: () => void): Promise<Session> {
    const session = new Session();
    const prepare = (client: Client): void =>
      client.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) =>
        session.askers.take(mcpReq.id).ask(params, mcpReq.signal),
      );
    session.client = await connect(server, user, prepare, onToolsChanged);
    session.askers.listenTo(session.client.transport!);
    return session;
  }

  async list(): Promise<Definition[]> {
    return (await this.client.listTools(undefined, { cacheMode: 'bypass', timeout: LIST_TIMEOUT })).tools;
  }

  /** Sets a call going. `step` resolves when it has ended or asked. */
  async inTurn<T>(step: () => Promise<T>): Promise<T> {
    if (this.client.getProtocolEra() === 'modern') return step();
    let stepping!: Promise<T>;
    await this.#turnstile(() => within(HEAD_START, (stepping = step())));
    return stepping;
  }

  async close(): Promise<void> {
    const { transport } = this.client;
    if (transport instanceof StreamableHTTPClientTransport) {
      // A server that is gone has no session to end.
      await within(GOODBYE_TIMEOUT, Promise.allSettled([transport.terminateSession()]));
    }
    await this.client.close();
  }
}
