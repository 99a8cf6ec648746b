import { pipeline } from 'node:stream/promises';
import type { CallFilter, CallRecord } from '../../server.js';
import { entryOf } from '../audit/entry.js';
import { filterOf } from '../audit/filter.js';
import { AUDIT_FORMATS, type AuditFormat } from '../audit/formats.js';
import type { Flags } from '../command.js';
import type { Database } from '../database/open.js';
import { visitLedger } from '../database/visit.js';
import { StartError } from '../start-error.js';

const PAGE = 200;

function formatOf({ format = 'jsonl' }: Flags): AuditFormat {
  const name = String(format).toLowerCase();
  if (name === 'jsonl' || name === 'csv') return AUDIT_FORMATS[name];
  throw new StartError('--format must be jsonl or csv.');
}

/** The next page is read only when the last has been written. A filter that is refused prints nothing. */
async function* textOf(ledger: Database['ledger'], filter: CallFilter, format: AuditFormat): AsyncIterable<string> {
  let page: CallRecord[] = [];
  let { head } = format;
  do {
    page = await ledger.listCalls({ ...filter, limit: PAGE, after: page.at(-1) });
    yield head + format.write(page.map(entryOf));
    head = '';
  } while (page.length === PAGE);
}

/** A reader such as `head` may have seen enough. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}

export function run(file: string, flags: Flags): Promise<void> {
  const [filter, format] = [filterOf(flags), formatOf(flags)];
  return visitLedger(file, (ledger) =>
    pipeline(textOf(ledger, filter, format), process.stdout).catch(ignoreClosedPipe),
  );
}
