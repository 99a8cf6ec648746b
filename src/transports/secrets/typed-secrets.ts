import type { Decision } from '../../model/request/decision.js';
import { equal, isNumeric, isObject, stringify, valueAt, type Json, type Path } from '../../model/json/json.js';
import { MASK } from '../../model/request/secrets.js';
import { mapItems } from '../wire.js';

/** A shorter secret is found by chance in any text, so it is hidden only where it is a whole value. */
const SHORTEST_SOUGHT = 4;

/** Where the person typed a secret in a call's arguments. */
export function secretPathsOf({ config, maskedConfig }: Decision): Path[] {
  const search = (masked: Json | undefined, path: Path): Path[] => {
    if (masked === MASK) return valueAt(config, path) === MASK ? [] : [path];
    const items = isObject(masked) || Array.isArray(masked) ? Object.entries(masked) : [];
    return items.flatMap(([step, item]) => search(item, [...path, step]));
  };
  return search(maskedConfig, []);
}

/** Arguments with a mask at each of these paths that they have. */
export function maskedAt(args: Json, paths: Path[]): Json {
  if (paths.length === 0) return args;
  if (paths.some((path) => path.length === 0)) return MASK;
  return mapItems(args, (item, step) => {
    const below = paths.filter(([first]) => first === step).map((path) => path.slice(1));
    return maskedAt(item, below);
  });
}

const leavesOf = (value: Json | undefined): Json[] =>
  isObject(value) || Array.isArray(value) ? Object.values(value).flatMap(leavesOf) : [value ?? null];

const escaped = (text: string): string => stringify(text).slice(1, -1);

type Spelling = [text: string, mask: string];

/** A secret as it may stand in a text: as it is, in JSON, and in JSON within JSON. */
function spellingsOf(secret: string): Spelling[] {
  const plain: Spelling = secret.length < SHORTEST_SOUGHT ? [stringify(secret), stringify(MASK)] : [secret, MASK];
  const inJson = plain.map(escaped) as Spelling;
  return [plain, inJson, inJson.map(escaped) as Spelling];
}

/** The secrets that go out with a decision, to be hidden wherever the backend repeats them. */
export class TypedSecrets {
  readonly #decisions: Decision[];
  readonly #values: Json[];
  readonly #spellings: Spelling[];

  constructor(decisions: Decision[] = []) {
    this.#decisions = decisions;
    this.#values = decisions
      .flatMap((decision) => secretPathsOf(decision).flatMap((path) => leavesOf(valueAt(decision.config, path))))
      .filter((value) => isNumeric(value) || (typeof value === 'string' && value));
    this.#spellings = this.#values
      .map(String)
      .flatMap(spellingsOf)
      .sort(([a], [b]) => b.length - a.length);
  }

  /** A value with a mask for each secret in it. */
  hide(value: Json): Json {
    if (this.#values.length === 0) return value;
    if (this.#values.some((secret) => equal(secret, value))) return MASK;
    return typeof value === 'string' ? this.hideInText(value) : mapItems(value, (item) => this.hide(item));
  }

  hideInText(text: string): string {
    return this.#spellings.reduce((rest, [spelling, mask]) => rest.replaceAll(spelling, mask), text);
  }

  /** A call's arguments with a mask for each secret, if they are those of a decided call and hold any. */
  maskedArguments(callId: string | undefined, args: Json = null): Json | undefined {
    const decision = this.#decisions.find(({ id }) => id === callId);
    const isTyped = (path: Path): boolean => equal(valueAt(args, path), valueAt(decision?.config, path));
    const paths = decision ? secretPathsOf(decision).filter(isTyped) : [];
    return paths.length > 0 ? maskedAt(args, paths) : undefined;
  }

  /** Whether a value holds a secret. */
  areIn(value: Json): boolean {
    return !equal(this.hide(value), value);
  }
}
