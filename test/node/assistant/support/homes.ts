import { PGlite } from '@electric-sql/pglite';
import { after, describe } from 'node:test';
import {
  agUiTransport,
  createAssistant,
  type AssistantOptions,
  type Tool,
  type Transport,
} from '../../../../src/core.js';
import { createHandler, sqlLedger, toNodeHandler, type Ledger } from '../../../../src/server.js';
import { serve, type Served } from '../../server/support/serve.js';
import { Client } from './client.js';
import { parrot } from './fixtures.js';

export type Start = (tools: Tool[], options?: Partial<AssistantOptions>) => Promise<Client>;

/** Runs a suite with the assistant in the page, and again behind a real server with a real database. */
export function inBothHomes(title: string, suite: (start: Start) => void): void {
  const assistantOf = (...[tools, options]: Parameters<Start>) =>
    createAssistant({ tools, provider: parrot, onError() {}, ...options });

  describe(`${title}, in the page`, () => suite(async (...given) => new Client(assistantOf(...given))));

  describe(`${title}, on a server`, () => {
    const servers: Served[] = [];
    let db: PGlite | undefined;
    let ledger: Ledger | undefined;
    after(async () => {
      for (const server of servers) server.close();
      await db?.close();
    });

    async function transportOf(...given: Parameters<Start>): Promise<Transport> {
      ledger ??= await sqlLedger((db = new PGlite()));
      const server = await serve(
        toNodeHandler(createHandler({ assistant: assistantOf(...given), ledger, identify: () => 'ann' })),
      );
      servers.push(server);
      return agUiTransport({ endpoint: server.url });
    }
    suite(async (...given) => new Client(await transportOf(...given)));
  });
}
