// The files for a script tag use this in place of `zod/mini`, whose core is a fifth of a card's size budget.
// It has only what the widget's schemas use, stops at the first issue, and is tested to agree with zod.

type Schema = ((value: unknown, path: PropertyKey[]) => unknown) & { shape?: Record<string, Schema> };

class Mismatch extends Error {
  constructor(readonly issue: object) {
    super();
  }
}

function passing(test: (value: unknown) => boolean, issue: object): Schema {
  return (input, path) => {
    if (!test(input)) throw new Mismatch({ ...issue, input, path });
    return input;
  };
}

const ofType = (expected: string, test = (value: unknown): boolean => typeof value === expected): Schema =>
  passing(test, { code: 'invalid_type', expected });

export const string = (): Schema => ofType('string');
export const boolean = (): Schema => ofType('boolean');
export const number = (): Schema => ofType('number', Number.isFinite);
export const unknown = (): Schema => (value) => value;
export const transform = (change: (value: unknown) => unknown): Schema => change;

export function custom(test: (value: unknown) => boolean, options: object): Schema {
  return passing(test, { code: 'custom', ...options });
}

function oneOf(values: readonly unknown[]): Schema {
  return passing((value) => values.includes(value), { code: 'invalid_value', values });
}
export { oneOf as enum };

export function optional(schema: Schema): Schema {
  return (value, path) => (value === undefined ? value : schema(value, path));
}

export function pipe(first: Schema, second: Schema): Schema {
  return (value, path) => second(first(value, path), path);
}

export function array(item: Schema): Schema {
  return pipe(ofType('array', Array.isArray), (list, path) =>
    Array.from(list as unknown[], (value, index) => item(value, [...path, index])),
  );
}

export function object(shape: Record<string, Schema>): Schema {
  const isRecord = (value: unknown): boolean => typeof value === 'object' && value !== null && !Array.isArray(value);
  const schema = pipe(ofType('object', isRecord), (source, path) => {
    const record = source as Record<string, unknown>;
    const entries = Object.entries(shape).map(([key, field]) => [key, field(record[key], [...path, key])] as const);
    return Object.fromEntries(entries.filter(([key, value]) => value !== undefined || key in record));
  });
  return Object.assign(schema, { shape });
}

export function safeParse(schema: Schema, value: unknown): object {
  try {
    return { success: true, data: schema(value, []) };
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    return { success: false, error: { issues: [error.issue] } };
  }
}
