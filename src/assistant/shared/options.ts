/** Throws unless an option is a number of at least 1. */
export function atLeastOne(name: string, value: number): number {
  if (typeof value === 'number' && value >= 1) return value;
  throw new RangeError(`${name} must be a number of at least 1, but is ${String(value)}.`);
}
