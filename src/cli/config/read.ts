import { homedir } from 'node:os';
import path from 'node:path';
import type * as z from 'zod';
import type { StartError } from '../start-error.js';
import { firstMistake, wording } from './issues.js';
import { configSchema, isPostgres, partsSchema, type Config } from './schema.js';
import { ConfigSource, type KeyPath } from './source.js';
import { Variables, type Environment } from './variables.js';

/** A config file that has been read. */
export interface ConfigFile<Settings = Config> {
  /** Its settings, with variables filled in. A folder in `database` is absolute. */
  config: Settings;
  /** Makes a path absolute, from the file's own folder. */
  resolve(written: string): string;
  /** An error that points at a place in the file. `predicate` follows the place's name. */
  mistake(place: KeyPath, predicate: string): StartError;
  /** Takes the values of variables out of someone else's message. */
  conceal(message: string): string;
}

function read<Settings>(
  file: string,
  environment: Environment,
  schema: z.ZodType<Settings>,
  isWanted: (key: string | number) => boolean,
): ConfigFile<Settings> {
  const source = new ConfigSource(file);
  const resolve = (written: string): string =>
    path.resolve(path.dirname(file), written.replace(/^~(?=$|[\\/])/, homedir));
  const filled = (variables: Variables, wants: typeof isWanted): Record<string, unknown> =>
    source.settings((text, place) => (wants(place[0]!) && !isDisabled(place) ? variables.fill(text, place) : text));
  const { mcpServers } = source.settings((text) => text) as { mcpServers?: Record<string, { disabled?: unknown }> };
  const isDisabled = ([part, name]: KeyPath): boolean =>
    part === 'mcpServers' && mcpServers?.[name!]?.disabled === true;

  const { envFile } = filled(new Variables(source, environment), (key) => key === 'envFile');
  const variables = new Variables(source, environment, typeof envFile === 'string' ? resolve(envFile) : undefined);
  const settings = filled(variables, isWanted);
  for (const key of Object.keys(partsSchema.shape)) if (!isWanted(key)) delete settings[key];
  for (const name of Object.keys(settings.mcpServers ?? {})) {
    if (isDisabled(['mcpServers', name])) delete (settings.mcpServers as Record<string, unknown>)[name];
  }

  const { data, error } = schema.safeParse(settings, { error: wording });
  if (error) throw source.mistake(...firstMistake(error.issues));
  const { database } = data as Partial<Config>;
  return {
    config: { ...data, ...(database && !isPostgres(database) && { database: resolve(database) }) },
    resolve,
    mistake: (place, predicate) => source.mistake(place, predicate),
    conceal: (message) => variables.conceal(message),
  };
}

/** Reads and checks a config file. The first mistake is thrown, with its place. */
export const readConfig = (file: string, environment: Environment = process.env): ConfigFile =>
  read(file, environment, configSchema, () => true);

/** Reads one part of a config file, so that the variables of the others need not be set. */
export function readConfigPart<Key extends keyof Config>(
  file: string,
  key: Key,
  environment: Environment = process.env,
): Config[Key] {
  // Unknown keys still count: with "databse", the default database would be opened.
  const others = Object.keys(partsSchema.shape).filter((other) => other !== key);
  const schema = partsSchema.partial(Object.fromEntries(others.map((other) => [other, true])) as { auth: true });
  return (read(file, environment, schema, (each) => each === key).config as Config)[key];
}
