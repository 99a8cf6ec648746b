// The process that has a folder open runs the queries of the others: one line of JSON each way, in order.
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { SqlClient } from '../../server.js';

type SharedQuery = [text: string, values: unknown[]];
type QueryReply = { rows: unknown[] } | { message: string; code?: string };

// JSON leaves these two as they are, and some versions of Node end a line at them.
const lineOf = (value: SharedQuery | QueryReply): string =>
  `${JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;

async function replyTo(line: string, database: () => Promise<SqlClient>): Promise<QueryReply> {
  try {
    const { rows } = await (await database()).query(...(JSON.parse(line) as SharedQuery));
    return { rows };
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    return { message, code };
  }
}

/** Answers a guest until it leaves. It never rejects. */
export async function answerQueries(guest: Socket, database: () => Promise<SqlClient>): Promise<void> {
  try {
    for await (const line of createInterface(guest)) guest.write(lineOf(await replyTo(line, database)));
  } catch {
    guest.destroy();
  }
}

/** The database of the process at the other end. */
export function queriesThrough(holder: Socket): SqlClient {
  const lines = createInterface(holder)[Symbol.asyncIterator]();
  return {
    async query(text, values = []) {
      holder.write(lineOf([text, values]));
      try {
        const reply = JSON.parse((await lines.next()).value as string) as QueryReply;
        return 'rows' in reply ? reply : Promise.reject(Object.assign(new Error(reply.message), reply));
      } catch (cause) {
        throw new Error('The process that had the database open has ended. Run the command again.', { cause });
      }
    },
  };
}
