import type { Decision } from '../../model/request/decision.js';
import { equal, isNumeric, isObject, stringify, valueAt, type Json, type Path } from '../../model/json/json.js';
import { MASK } from '../../model/request/secrets.js';
import { mapItems, replacedAt } from '../wire.js';

/** A shorter secret is found by chance in any text, so it is hidden only where it is a whole value. */
const SHORTEST_SOUGHT = 4;

/** The parts of a decision into which a person can type. */
type Form = 'config' | 'payload';

/** Where the person typed a secret in a call's arguments, or in its payload. */
function secretPathsOf(decision: Decision, form: Form): Path[] {
  const search = (masked: Json | undefined, path: Path): Path[] => {
    if (masked === MASK) return valueAt(decision[form], path) === MASK ? [] : [path];
    const items = isObject(masked) || Array.isArray(masked) ? Object.entries(masked) : [];
    return items.flatMap(([step, item]) => search(item, [...path, step]));
  };
  return search(form === 'config' ? decision.maskedConfig : decision.maskedPayload, []);
}

const leavesOf = (value: Json | undefined): Json[] =>
  isObject(value) || Array.isArray(value) ? Object.values(value).flatMap(leavesOf) : [value ?? null];

const secretsOf = (decision: Decision, form: Form): Json[] =>
  secretPathsOf(decision, form).flatMap((path) => leavesOf(valueAt(decision[form], path)));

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

  constructor(decisions: Decision[]) {
    this.#decisions = decisions;
    this.#values = decisions
      .flatMap((decision) => [...secretsOf(decision, 'config'), ...secretsOf(decision, 'payload')])
      .filter((value) => isNumeric(value) || (typeof value === 'string' && value));
    this.#spellings = this.#values
      .map(String)
      .flatMap(spellingsOf)
      .sort(([a], [b]) => b.length - a.length);
  }

  /** Where the secrets are in the arguments of each call that has any, with the name of its tool. */
  get argumentPaths(): { name: string; paths: Path[] }[] {
    return this.#decisions
      .map((decision) => ({ name: decision.name, paths: secretPathsOf(decision, 'config') }))
      .filter(({ paths }) => paths.length > 0);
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
    const paths = this.#repeatedIn(args, callId, 'config');
    return paths.length > 0 ? replacedAt(args, paths, MASK) : undefined;
  }

  /** A payload that the backend offers again, with each secret left to be typed anew. A mask would be sent as the value. */
  clearedPayload(callId: string | undefined, payload: Json): Json {
    return replacedAt(payload, this.#repeatedIn(payload, callId, 'payload'), '');
  }

  /** Whether a value holds a secret. */
  areIn(value: Json): boolean {
    return !equal(this.hide(value), value);
  }

  /** Where a value has what the person typed as a secret for this call. */
  #repeatedIn(value: Json, callId: string | undefined, form: Form): Path[] {
    const decision = this.#decisions.find(({ id }) => id === callId);
    const isTyped = (path: Path): boolean => equal(valueAt(value, path), valueAt(decision?.[form], path));
    return decision ? secretPathsOf(decision, form).filter(isTyped) : [];
  }
}
