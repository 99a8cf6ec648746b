// Schemas for what a transport saved. It may be another version's, or damaged, so a part that cannot be read counts as absent.
import * as z from 'zod/mini';
import { check } from '../model/check.js';
import type { Json } from '../model/json/json.js';
import type { Turn } from '../model/transport.js';
import { listOf, objectOf, textOf } from './wire.js';

/** A value that fits the schema, or else nothing. */
export const orNothing = <T>(schema: z.ZodMiniType<T>): z.ZodMiniType<T | undefined> =>
  z.transform((value) => z.safeParse(schema, value).data);

/** The items of a list that fit the schema. */
export const validItems = <T>(schema: z.ZodMiniType<T>): z.ZodMiniType<T[]> =>
  z.transform((value) => listOf(value).flatMap((item) => z.safeParse(schema, item).data ?? []));

export const anyJson = z.transform((value) => value as Json | undefined);
export const anyObject = z.transform(objectOf);
export const anyList = z.transform(listOf);
export const optionalText = z.transform(textOf);
export const optionalFlag = orNothing(z.boolean());

/** Reads a turn's state. Each field of the schema must be one of those above, which never fail. */
export const readState = <T>(schema: z.ZodMiniType<T>, turn: Turn): T => check(schema, objectOf(turn.state), 'state');

/** Saves a transport's state, whose optional keys are absent once it is written as JSON. */
export function saveState(turn: Turn, state: object): void {
  turn.saveState(state as Json);
}
