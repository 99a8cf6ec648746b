import * as z from 'zod/mini';
import type { Answer, Evidence, Section } from './answer.js';
import { localized } from './strings.js';
import { check, cleaned, matching, withoutNulls } from '../check.js';
import { equal, isNumeric, isObject, valueAt, type Json } from '../json/json.js';
import { UserFacingError } from '../user-facing-error.js';

/** The most sections in an answer, pieces of evidence in an answer, and citations in a section. */
const MAX_ITEMS = 1000;

/** Text that is not blank. */
export const filled = matching<string>(
  (value) => typeof value === 'string' && value.trim() !== '',
  'text that is not blank',
);
const name = cleaned((value) => (isNumeric(value) ? String(value) : value), filled);
const json = z.optional(matching<Json>(() => true, 'JSON'));

function listOf<T>(field: string, item: z.ZodMiniType<T>): z.ZodMiniType<T[]> {
  const bounded = (list: unknown): unknown => {
    const count = Array.isArray(list) ? list.length : 0;
    if (count > MAX_ITEMS) throw new UserFacingError(localized('answerTooLong', { field, count, limit: MAX_ITEMS }));
    return list;
  };
  return cleaned(bounded, z.array(item));
}

/** A null elsewhere stands for "left out", but a fact's value may really be null. */
function keepingNullValue(item: unknown): unknown {
  return isObject(item) && item.value === null
    ? { ...(withoutNulls(item) as object), value: null }
    : withoutNulls(item);
}

const evidenceSchema = listOf(
  'evidence',
  cleaned(
    keepingNullValue,
    z.object({
      id: name,
      label: name,
      value: json,
      target: json,
      revision: z.optional(name),
      coverage: z.optional(z.enum(['full', 'summary'])),
    }),
  ),
);

const sectionsSchema = listOf(
  'sections',
  cleaned(
    withoutNulls,
    z.object({
      kind: z.enum(['observation', 'interpretation', 'hypothesis', 'missing']),
      text: filled,
      cites: z.optional(listOf('cites', name)),
    }),
  ),
);

export function checkEvidence(value: unknown, field: string): Evidence[] {
  const evidence = check(evidenceSchema, value, field);
  const ids = new Set<string>();
  for (const { id } of evidence) {
    if (ids.has(id)) throw new UserFacingError(localized('answerEvidenceTwice', { id: id.slice(0, 40) }));
    ids.add(id);
  }
  return evidence;
}

export const checkSections = (value: unknown, field: string): Section[] => check(sectionsSchema, value, field);

/** Gives an answer that is about `context` and whose every citation resolves, or throws a {@link UserFacingError}. */
export function checkAnswer(given: Json, context: Json = null): Answer {
  const sections = checkSections(valueAt(given, ['sections']), 'answer.sections');
  check(filled, sections[0]?.text, 'answer.sections[0]');
  const evidence = checkEvidence(valueAt(given, ['evidence']) ?? [], 'answer.evidence');
  if (!equal(valueAt(given, ['context']) ?? null, context)) throw new UserFacingError(localized('answerOtherContext'));

  const ids = new Set(evidence.map(({ id }) => id));
  const stray = sections.flatMap(({ cites = [] }) => cites).find((id) => !ids.has(id));
  if (stray !== undefined) throw new UserFacingError(localized('answerUnresolved', { id: stray.slice(0, 40) }));
  return { context, sections, evidence };
}
