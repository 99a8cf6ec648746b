import { PGlite } from '@electric-sql/pglite';
import { after, describe } from 'node:test';
import {
  agUiTransport,
  createAssistant,
  type AssistantOptions,
  type Tool,
  type Transport,
} from '../../../../src/core.js';
import type { LedgerSnapshot } from '../../../../src/assistant/calls/memory-ledger.js';
import { createHandler, sqlLedger, toNodeHandler, type Ledger } from '../../../../src/server.js';
import { serve, type Served } from '../../server/support/serve.js';
import { Client } from './client.js';
import { parrot } from './fixtures.js';

/** A client that can also read the record of its conversation. */
export type Witness = Client & { stored(): Promise<LedgerSnapshot> };

export type Start = (tools: Tool[], options?: Partial<AssistantOptions>) => Promise<Witness>;

/** Runs a suite with the assistant in the page, and again behind a real server with a real database. */
export function inBothHomes(title: string, suite: (start: Start) => void): void {
  const assistantOf = (...[tools, options]: Parameters<Start>) =>
    createAssistant({ tools, provider: parrot, onError() {}, ...options });

  describe(`${title}, in the page`, () =>
    suite(async (...given) => {
      const client = new Client(assistantOf(...given));
      return Object.assign(client, { stored: async () => JSON.parse(client.state!) });
    }));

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
    suite(async (...given) => {
      const client = new Client(await transportOf(...given));
      const stored = async () => {
        const scope = { user: 'ann', conversationId: client.conversationId };
        return { calls: await ledger!.listCalls(scope), messages: await ledger!.listMessages(scope) };
      };
      return Object.assign(client, { stored });
    });
  });
}
