import { requireKey } from './keys.js';

/** Who is signed in. */
export interface Identity {
  id: string;
  /** What other people know them by. */
  name?: string;
  /** Tools read these as `call.roles`. */
  roles?: readonly string[];
}

/** Reads what `identify` gave. It gives nothing where nobody is signed in. */
export function identityOf(given: unknown): (Identity & { roles: readonly string[] }) | undefined {
  if (!given) return undefined;
  if (typeof given !== 'object') return { id: requireKey('What identify() returns', given), roles: [] };
  const { id, name, roles } = given as Record<string, unknown>;
  // As with `{id: session?.userId}`.
  if ('id' in given && !id) return undefined;
  const listed = roles ?? [];
  // A string has includes() too, which would find "admin" in "no-admin".
  if (!Array.isArray(listed) || listed.some((role) => typeof role !== 'string')) {
    throw new TypeError('The roles that identify() returns must be a list of strings.');
  }
  if (typeof (name ?? '') !== 'string') throw new TypeError('The name that identify() returns must be text.');
  return {
    id: requireKey('The id that identify() returns', id),
    ...(typeof name === 'string' && { name }),
    roles: [...(listed as string[])],
  };
}
