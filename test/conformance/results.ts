// What the suite has seen each backend do. One committed file a backend holds it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

export interface Observations {
  /** The label of a confirmed call that worked. */
  success: string;
  /** The label of a confirmed call whose tool threw. */
  failure: string;
  decline: 'answered' | 'no reply';
  reason: 'reaches the model' | 'lost' | 'not asked';
  edit: 'runs' | 'not offered';
  batch: 'one card' | 'a card each' | 'ends at a decline' | 'all or none';
  /** How many requests carry the decision on a batch that has one card. */
  batchRequests?: number;
  lostResult: 'recovered' | 'unknown';
  replay: 'runs once' | 'runs twice';
  replayAtOnce: 'runs once' | 'runs twice';
  replayLater: 'runs once' | 'runs twice' | 'approves that card';
  altered: 'runs' | 'ignored' | 'refused';
}

export interface Results {
  versions: Record<string, string>;
  /** Every scenario that the backend passed, with what was observed in it. */
  scenarios: Record<string, Partial<Observations>>;
}

const fileOf = (name: string): URL => new URL(`results/${name}.json`, import.meta.url);

export function readResults(name: string): Results | undefined {
  return existsSync(fileOf(name)) ? JSON.parse(readFileSync(fileOf(name), 'utf8')) : undefined;
}

export function writeResults(name: string, results: Results): void {
  writeFileSync(fileOf(name), `${JSON.stringify(results, null, 2)}\n`);
}
