import type { SqlClient } from '../../server.js';

/** A database client, and how to let go of it. */
export interface Connection {
  client: SqlClient;
  close(): Promise<void>;
}

/** A server makes its database if there is none. A visit reads or mends one that is there, and may be in use. */
export type Purpose = 'serve' | 'visit';
