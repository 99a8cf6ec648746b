import { isObject, stringify, type Json, type Path } from '../model/json/json.js';
import type { Failure } from './failure.js';

/** Items move when one before them is removed, so their indexes do not count. */
const placeOf = (path: Path): Path => path.map((step) => (typeof step === 'number' ? 0 : step));

/** Whether a value has this text at a place, or any value there if no text is given. */
function finder(root: Json | undefined): (failure: Failure) => boolean {
  const byPlace = new Map<string, Set<Json | undefined>>();
  return ({ path, text }) => {
    const place = stringify(placeOf(path));
    if (!byPlace.has(place)) {
      const inside = (value: Json, step: string | number): Json[] => {
        if (typeof step === 'number') return Array.isArray(value) ? value : [];
        return isObject(value) && Object.hasOwn(value, step) ? [value[step]!] : [];
      };
      const start = root === undefined ? [] : [root];
      byPlace.set(place, new Set(path.reduce((values, step) => values.flatMap((item) => inside(item, step)), start)));
    }
    const values = byPlace.get(place)!;
    return text === undefined ? values.size > 0 : values.has(text);
  };
}

/**
 * Tells which failures only warn. What the backend itself proposed shows what it takes: its texts are not refused
 * for a format or a pattern, and nor is an edit that bends the rule in the same way.
 */
export function warningTest(original: Json | undefined, checkOriginal: () => Failure[]): (failure: Failure) => boolean {
  const wasProposed = finder(original);
  const styleOf = ({ path, note }: Failure): string => stringify(placeOf(path)) + note.message;
  let styles: Set<string> | undefined;
  return (failure) => {
    if (!failure.doubt) return false;
    if (failure.doubt === 'unsure' || wasProposed(failure)) return true;
    if (failure.doubt !== 'style') return false;
    styles ??= new Set(checkOriginal().flatMap((earlier) => (earlier.doubt === 'style' ? styleOf(earlier) : [])));
    return styles.has(styleOf(failure));
  };
}
