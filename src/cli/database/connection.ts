import type { SqlClient } from '../../server.js';

/** A database client, and how to let go of it. */
export interface Connection {
  client: SqlClient;
  close(): Promise<void>;
}
