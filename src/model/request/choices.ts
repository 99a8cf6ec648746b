import type { Json } from '../json/json.js';

/** A value that the person can pick for an argument, and what people call it. */
export interface Choice {
  value: Json;
  label: string;
}

/** Finds the choices for what the person has typed. `signal` aborts once the answer is no longer wanted. */
export type ChoiceSearch = (
  query: string,
  options: { signal: AbortSignal },
) => readonly Choice[] | Promise<readonly Choice[]>;

/** The label of the value at one place in a call's arguments, such as `customer` or `items.0.product`. */
export interface ValueLabel extends Choice {
  name: string;
}
