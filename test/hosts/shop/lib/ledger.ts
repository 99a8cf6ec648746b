import { PGlite } from '@electric-sql/pglite';
import { sqlLedger, type Ledger } from 'tool-confirmation/server';

// Next.js loads a module while it builds, and again after each edit. The database must open once, on first use.
const shared = globalThis as { ledger?: Promise<Ledger> };

export const getLedger = () => (shared.ledger ??= sqlLedger(new PGlite('./ledger')));
