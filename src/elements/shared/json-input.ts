import { isOversized } from '../../model/request/limits.js';
import { parseJson } from '../../model/json/parse-json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { localized } from '../../model/strings.js';
import { localized as catalogNote } from './json-input.strings.js';

/** What a host gave as a property or as JSON text. Blank text and null count as nothing. */
export function readInput(source: unknown, field: string): unknown {
  if (source instanceof UserFacingError) throw source;
  if (typeof source !== 'string') return source ?? undefined;
  if (isOversized(source)) throw new UserFacingError(localized('tooLarge', { field }));
  return source.trim() ? parseJson(source, { field, lenient: true }) : undefined;
}

/** A CMS may put a paragraph round the script, or add a charset to its type. */
const scriptsOf = (host: Element): NodeListOf<Element> =>
  host.querySelectorAll(':scope > script[type*="/json" i], :scope > p > script[type*="/json" i]');

/** The text of an element's own `<script type="application/json">`. */
export function childJson(host: Element): string | undefined {
  return scriptsOf(host)[0]?.textContent ?? undefined;
}

/** A {@link Setting} checks its source again whenever that is a new object. */
const scriptProblems: Partial<Record<'catalogBlank' | 'catalogTwice', UserFacingError>> = {};

/** A chat's catalog script, for a {@link Setting}. A blank one is a template that failed, so it counts as a mistake. */
export function childCatalog(host: Element): string | UserFacingError | undefined {
  const [script, second] = scriptsOf(host);
  const text = script?.textContent ?? undefined;
  const code = second ? 'catalogTwice' : text?.trim() === '' && 'catalogBlank';
  return code ? (scriptProblems[code] ??= new UserFacingError(catalogNote(code))) : text;
}

/** A host's setting, checked once for each value. A bad one says why, and gives `fallback`. */
export class Setting<T> {
  problem?: LocalizedText;

  #source: unknown;
  #value?: T;
  readonly #field: string;
  readonly #check: (value: unknown, field: string, onProblem: (error: unknown) => void) => T;
  readonly #fallback?: T;

  constructor(
    field: string,
    check: (value: unknown, field: string, onProblem: (error: unknown) => void) => T,
    fallback?: T,
  ) {
    this.#field = field;
    this.#check = check;
    this.#fallback = fallback;
  }

  read(source: unknown): T | undefined {
    if (source === this.#source) return this.#value;
    this.#source = source;
    this.problem = undefined;
    const onProblem = (error: unknown): void => {
      this.problem ??= textOfError(error);
    };
    try {
      const input = readInput(source, this.#field);
      this.#value = input === undefined ? undefined : this.#check(input, this.#field, onProblem);
    } catch (error) {
      this.problem = textOfError(error);
      this.#value = this.#fallback;
    }
    return this.#value;
  }
}
