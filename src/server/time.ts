/** A date, an ISO 8601 time, or milliseconds since the epoch. */
export type Time = Date | number | string;

export function requireTime(name: string, value: unknown): Date {
  const time = new Date(value instanceof Date || typeof value === 'number' || typeof value === 'string' ? value : NaN);
  if (Number.isNaN(time.getTime())) {
    throw new TypeError(`${name} must be a Date, an ISO 8601 time or milliseconds since the epoch.`);
  }
  return time;
}
