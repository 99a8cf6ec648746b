import type { ParseArgsConfig } from 'node:util';

/** The options of a command line, by name. */
export type Flags = Record<string, string | boolean | (string | boolean)[] | undefined>;

/** The items of an option that can be repeated, or given as a list with commas. */
export const itemsOf = (lists: Flags[string]): string[] | undefined =>
  (lists as string[] | undefined)?.flatMap((list) => list.split(',').map((item) => item.trim()));

/** A subcommand. Its code is loaded only when it runs, so that `init` and `--help` need no optional peer. */
export interface Subcommand {
  /** What follows its name on a command line. */
  usage: string;
  summary: string;
  options?: ParseArgsConfig['options'];
  /** The config file, where the command line may leave it out. */
  defaultFile?: string;
  load(): Promise<{ run(file: string, flags: Flags): Promise<void> | void }>;
}
