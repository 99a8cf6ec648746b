// What a turn costs as a conversation grows, and how many a server takes. Arguments choose parts by name.
import { fileURLToPath } from 'node:url';
import { printLoad } from './load.js';
import { printPageTurns } from './page-turns.js';
import { printServerTurns } from './server-turns.js';

/** Each prints a Markdown table. The first needs the built widget, and the others PostgreSQL's programs. */
export const TURN_PARTS = { 'page-turns': printPageTurns, 'server-turns': printServerTurns, load: printLoad };

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const names = Object.keys(TURN_PARTS);
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : names) {
    if (!names.includes(name)) throw new Error(`There is no part "${name}". Try: ${names.join(', ')}.`);
    await TURN_PARTS[name]();
  }
}
