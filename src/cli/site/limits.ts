import { createHash } from 'node:crypto';
import { RateLimiterMemory, RateLimiterPostgres, RateLimiterRes } from 'rate-limiter-flexible';
import type { SqlClient } from '../../server.js';
import { log } from './log.js';
import { ensureTable } from './tables.js';

const TABLE = 'tool_confirmation_limits';
const READS_A_MINUTE = 600;
/** The visitors of one address may together take as many turns as this many users. */
const USERS_AN_ADDRESS = 5;
/** More than a status request with all the ids that it may have. */
const MAX_STATUS_BYTES = 512 * 1024;

/** The config file's `rateLimit`. */
export interface RateLimitOptions {
  /** Messages and decisions, for each user. */
  perMinute?: number;
  /** New anonymous ids, for each client address. */
  visitorsPerHour?: number;
}

/** Counts one request. Past the limit, it gives the seconds to wait. */
export type Limit = (key: string) => Promise<number | undefined>;

export type Limits = Record<'reads' | 'turns' | 'addressTurns' | 'visitors', Limit>;

function limitOf(name: string, limiter: RateLimiterMemory | RateLimiterPostgres): Limit {
  return async (key) => {
    try {
      await limiter.consume(createHash('sha256').update(key).digest('base64url'));
      return undefined;
    } catch (result) {
      if (!(result instanceof RateLimiterRes)) throw result;
      // Only the first refusal, so that a flood of requests is no flood of lines.
      if (result.consumedPoints === limiter.points + 1) log('warn', { type: 'rate-limited', limit: name, key });
      return Math.max(Math.ceil(result.msBeforeNext / 1000), 1);
    }
  };
}

/** Turns and new visitors are counted in the database, for all processes together. Reads are cheaper than that count. */
export async function limitsOn(database: SqlClient, options: RateLimitOptions = {}): Promise<Limits> {
  const { perMinute = 120, visitorsPerHour = 120 } = options;
  await ensureTable(database, TABLE, 'key text PRIMARY KEY, points integer NOT NULL, expire bigint');
  const storeClient = {
    query: ({ text, values }: { text: string; values: unknown[] }) => database.query(text, values),
  };
  const store = { storeClient, storeType: 'pool', tableName: TABLE, tableCreated: true };
  const shared = (name: string, points: number, duration: number): Limit => {
    const insuranceLimiter = new RateLimiterMemory({ points, duration });
    return limitOf(name, new RateLimiterPostgres({ ...store, keyPrefix: name, points, duration, insuranceLimiter }));
  };
  return {
    reads: limitOf('reads', new RateLimiterMemory({ points: READS_A_MINUTE, duration: 60 })),
    turns: shared('turns', perMinute, 60),
    addressTurns: shared('address-turns', perMinute * USERS_AN_ADDRESS, 60),
    visitors: shared('visitors', visitorsPerHour, 3600),
  };
}

/** Whether a request may ask the model or run a call. Polling and taking back must work once the turns are spent. */
export async function isTurn(request: Request): Promise<boolean> {
  if (request.method !== 'POST') return false;
  if (!(Number(request.headers.get('content-length') ?? NaN) <= MAX_STATUS_BYTES)) return true;
  const body: unknown = await request
    .clone()
    .json()
    .catch(() => undefined);
  const isRun = typeof body !== 'object' || !body || 'runId' in body;
  return isRun || !/^\/agent\/?(cancel|delete)?$/.test(new URL(request.url).pathname);
}
