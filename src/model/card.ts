import type { JsonObject } from './json.js';

/** A card as a host or a tool writes it. */
export type CardInput = JsonObject;
