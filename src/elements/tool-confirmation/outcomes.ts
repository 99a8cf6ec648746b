import * as z from 'zod/mini';
import { check, cleaned, matching, withoutNulls } from '../../model/check.js';
import { STATUSES, type Outcome } from '../../model/request/decision.js';
import { isObject } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';

/** An outcome after checking, with the host's own object, by which a new report is told from an old one set again. */
export interface GivenOutcome {
  outcome: Outcome;
  given: unknown;
}

const outcomeSchema = cleaned(
  withoutNulls,
  z.object({
    requestId: cleaned((id) => (typeof id === 'number' ? String(id) : id), z.string()),
    key: z.string(),
    status: z.enum(STATUSES),
    progress: z.optional(z.number()),
    text: z.optional(z.string()),
    notes: z.optional(matching<Outcome['notes']>(Array.isArray, 'a list')),
    prose: z.optional(z.boolean()),
    approval: z.optional(matching<Outcome['approval']>(isObject, 'an object')),
    ui: z.optional(matching<Outcome['ui']>(isObject, 'a card')),
  }),
);

/** Checks a host's outcomes one by one, so that a bad entry spoils no other. */
export function checkOutcomes(value: unknown, field: string, onProblem: (error: unknown) => void): GivenOutcome[] {
  return check(z.array(z.unknown()), value, field).flatMap((given, index) => {
    try {
      return { given, outcome: check(outcomeSchema, toJson(given, field), `${field}[${index}]`) };
    } catch (error) {
      onProblem(error);
      return [];
    }
  });
}
