import { setTimeout as sleep } from 'node:timers/promises';
import { sweep, type Ledger } from '../../server.js';
import { log, logError, logEvent } from './log.js';

const SWEEP_MS = 10_000;
/** npm passes Ctrl+C on to a process that the terminal has already told. */
const ECHO_MS = 1000;
const PARENT_WATCH_MS = 250;
/** What npx or an npm script runs, where that is this server alone and in the foreground. */
const OWN_NPM_SCRIPT = /^(exec )?(['"]?tool-confirmation\b|node scripts\/serve\.js)[^&]*$/;
/** Read before start-up, during which the parent may end. */
const FIRST_PARENT = process.ppid;

/** Records the end of overdue calls, now and then, until the signal aborts. */
export async function keepSweeping(ledger: Ledger, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await sweep(ledger, { onEvent: logEvent }).catch(logError);
    await sleep(SWEEP_MS, undefined, { signal }).catch(() => {});
  }
}

/** npm passes SIGTERM to the shell that runs its script. Debian's then ends, and would leave us with the port and the database. */
function whenLeftByNpm(listener: () => void): void {
  if (!OWN_NPM_SCRIPT.test(process.env.npm_lifecycle_script ?? '')) return;
  setInterval(() => process.ppid === FIRST_PARENT || listener(), PARENT_WATCH_MS).unref();
}

/** Ends the process after `stop`, on SIGTERM or Ctrl+C. A second Ctrl+C does not wait. */
export function stopOnSignal(stop: () => Promise<void>): void {
  let askedAt: number | undefined;

  async function onSignal(signal: NodeJS.Signals): Promise<void> {
    if (askedAt !== undefined) {
      if (signal === 'SIGINT' && Date.now() - askedAt > ECHO_MS) process.exit(130);
      return;
    }
    askedAt = Date.now();
    log('info', { type: 'stopping', signal });
    try {
      await stop();
      log('info', { type: 'stopped' });
    } catch (error) {
      logError(error);
      process.exitCode = 1;
    }
    // A pipe may not yet have taken the last lines.
    process.stdout.write('', () => process.exit());
  }

  for (const signal of ['SIGTERM', 'SIGINT'] as const) process.on(signal, () => void onSignal(signal));
  whenLeftByNpm(() => void onSignal('SIGTERM'));
}
