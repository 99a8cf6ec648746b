import { stringify } from '../json/json.js';
import type { Evidence, Section } from './answer.js';

/** Why a section's citations do not bear it out. */
export type Doubt = { type: 'uncited' } | { type: 'figures'; figures: string[] };

/** Digits, with the marks that group them or start their decimals. */
const FIGURE = /\d+(?:[.,]\d+|[\u00a0\u202f'’]\d{3})*/g;

/** What a figure may mean, since `1.250` is a different number in English and in German. */
function readingsOf(figure: string): number[] {
  const withDecimalPoint = figure.replace(/[^\d.]/g, '');
  const withDecimalComma = figure.replace(/[^\d,]/g, '').replace(',', '.');
  return [
    /,(?!\d{3}\b)/.test(figure) ? NaN : Number(withDecimalPoint),
    /\.(?!\d{3}\b)/.test(figure) ? NaN : Number(withDecimalComma),
  ].filter((reading) => !Number.isNaN(reading));
}

/** Every figure that a fact states, as a JSON number or inside a text. */
function figuresOf({ id, label, value = null, revision = '' }: Evidence): Set<string | number> {
  const text = [id, label, value, revision].map((part) => stringify(part)).join(' ');
  const written = text.match(FIGURE) ?? [];
  // In the JSON `[12,15]` the comma parts two numbers.
  const listed = (text.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
  return new Set([...written, ...written.flatMap(readingsOf), ...listed]);
}

/**
 * Finds what can be checked without understanding a section: a statement of fact must cite something, and each figure
 * must stand in what is cited. A figure that the section calculates is doubted too.
 */
export function doubtAbout(
  { kind, text, cites = [] }: Section,
  byId: ReadonlyMap<string, Evidence>,
): Doubt | undefined {
  if (kind === 'missing') return undefined;
  if (!cites.length) return kind === 'hypothesis' ? undefined : { type: 'uncited' };
  const cited = [...new Set(cites)].map((id) => byId.get(id)!);
  // Evidence with no value only points at the page, so what it states is not known here.
  if (cited.some(({ value }) => value === undefined)) return undefined;
  const stated = cited.map(figuresOf);
  const isStated = (figure: string): boolean =>
    [figure, ...readingsOf(figure)].some((reading) => stated.some((figures) => figures.has(reading)));
  const figures = [...new Set(text.match(FIGURE))].filter((figure) => !isStated(figure));
  return figures.length ? { type: 'figures', figures } : undefined;
}
