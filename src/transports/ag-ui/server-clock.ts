import type { Json } from '../../model/json/json.js';

/** A `Date` header is cut to the second, and takes time to arrive. Less than this is no difference between clocks. */
const TOLERANCE_MS = 5000;

/** An event's `timestamp` below this is in seconds, or counts from something other than the epoch. */
const EARLIEST_MS = 1e12;

/** How far this device's clock is from the server's, by which a request expires. */
export class ServerClock {
  #lead: number;

  constructor({ headers }: Response) {
    this.#lead = Date.now() - Date.parse(headers.get('date') ?? '');
  }

  /** A page cannot read the `Date` of another origin that does not expose it, but it can read an event's time. */
  hear(timestamp: Json | undefined): void {
    if (Number.isNaN(this.#lead) && typeof timestamp === 'number' && timestamp > EARLIEST_MS) {
      this.#lead = Date.now() - timestamp;
    }
  }

  /** A time of the server's as this device's clock will show it. One that cannot be read is left for the card to name. */
  local(time: string | undefined): string | undefined {
    const isZoned = typeof time === 'string' && /(Z|[+-]\d\d:?\d\d)\s*$/i.test(time);
    return (isZoned && Math.abs(this.#lead) > TOLERANCE_MS && new Date(Date.parse(time) + this.#lead).toJSON()) || time;
  }
}
