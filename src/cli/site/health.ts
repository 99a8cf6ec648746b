import { setTimeout as sleep } from 'node:timers/promises';
import type { SqlClient } from '../../server.js';
import { logError } from './log.js';
import { json } from './responses.js';

const TIMEOUT_MS = 2000;

/** `/health`. Requests share one query, so that anyone may ask, and a database that hangs is not sent more. */
export function healthRoute(database: SqlClient, stopping: AbortSignal): () => Promise<Response> {
  let asking: Promise<boolean> | undefined;

  async function ask(): Promise<boolean> {
    try {
      await database.query('SELECT 1 FROM tool_confirmation_schema LIMIT 1');
      return true;
    } catch (error) {
      logError(error);
      return false;
    }
  }

  return async () => {
    if (stopping.aborted) return json(503, { status: 'stopping' });
    asking ??= ask().finally(() => (asking = undefined));
    const isUp = await Promise.race([asking, sleep(TIMEOUT_MS, false, { ref: false })]);
    return isUp ? json(200, { status: 'ok' }) : json(503, { status: 'database-unavailable' });
  };
}
