import * as z from 'zod';
import type { CallFilter } from '../../server.js';
import { itemsOf, type Flags } from '../command.js';
import { StartError } from '../start-error.js';

/** Any other way to write a time has more than one reading. */
const timeSchema = z.union([
  z.iso.date(),
  z.iso.datetime({ offset: true }),
  z.iso.datetime({ offset: true, precision: -1 }),
]);

function timeOf(name: string, written: Flags[string]): Date | undefined {
  if (written === undefined) return undefined;
  const { data } = timeSchema.safeParse(String(written).trim().toUpperCase().replace(' ', 'T'));
  if (data) return new Date(data);
  throw new StartError(
    `--${name} must be a day in UTC, as 2026-03-01, or a time with its zone, as 2026-03-01T09:30+01:00.`,
  );
}

/** The user and the conversation that a command line names. */
export function scopeOf(flags: Flags): Pick<CallFilter, 'user' | 'conversationId'> {
  const { user, conversation } = flags as Record<string, string | undefined>;
  if (user !== undefined) return { user, conversationId: conversation };
  if (conversation !== undefined)
    throw new StartError('--conversation needs --user, since each user has their own ids.');
  return {};
}

export function filterOf(flags: Flags): CallFilter {
  const [since, until] = [timeOf('since', flags.since), timeOf('until', flags.until)];
  if (since && until && since >= until) {
    throw new StartError('--until must be later than --since. It is the first moment that is left out.');
  }
  const status = itemsOf(flags.status)?.map((word) => word.toLowerCase()) as CallFilter['status'];
  return { ...scopeOf(flags), tool: itemsOf(flags.tool), status, since, until };
}
