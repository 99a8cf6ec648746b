import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';

const FOLDER = new URL('backends/', import.meta.url);

/** A file of test/conformance/backends. The README beside this file explains each key. */
const schema = z.strictObject({
  title: z.string(),
  runtime: z.enum(['node', 'python']),
  folder: z.string().default('.'),
  /** The other folders whose packages it runs. */
  needs: z.array(z.string()).default([]),
  command: z.array(z.string()).nonempty(),
  env: z.record(z.string(), z.string()).default({}),
  packages: z.array(z.string()),
  protocol: z.string(),
  path: z.string().default(''),
  attributes: z.record(z.string(), z.string()).default({}),
  catalog: z.record(z.string(), z.json()).optional(),
  asksTwice: z
    .strictObject({ path: z.string(), attributes: z.record(z.string(), z.string()) })
    .partial()
    .optional(),
  page: z.string(),
  shown: z.array(z.string()).default([]),
  optional: z.boolean().default(false),
  front: z.enum(['always', 'optional']).optional(),
});

export type Description = z.infer<typeof schema> & { name: string };

export const backendNames = (): string[] =>
  readdirSync(FOLDER)
    .map((file) => path.basename(file, '.json'))
    .sort();

/** A backend, by itself or behind this package's server. `name` is that of its results. */
export interface Setup {
  name: string;
  description: Description;
  hasFront: boolean;
  optional: boolean;
}

export const allSetups = (): Setup[] =>
  backendNames()
    .map(descriptionOf)
    .flatMap((description) => {
      const { name, optional, front } = description;
      const alone = { name, description, hasFront: false, optional };
      return front
        ? [alone, { name: `${name}.front`, description, hasFront: true, optional: front === 'optional' }]
        : alone;
    });

export function setupOf(name: string): Setup {
  const setups = allSetups();
  const setup = setups.find((each) => each.name === name);
  if (!setup) throw new Error(`There is no backend "${name}". Try: ${setups.map((each) => each.name).join(', ')}.`);
  return setup;
}

export function descriptionOf(name: string): Description {
  if (!backendNames().includes(name)) {
    throw new Error(`There is no backend "${name}". Try: ${backendNames().join(', ')}.`);
  }
  const { data, error } = schema.safeParse(JSON.parse(readFileSync(new URL(`${name}.json`, FOLDER), 'utf8')));
  if (error) throw new Error(`test/conformance/backends/${name}.json is not valid:\n${z.prettifyError(error)}`);
  return { name, ...data };
}
