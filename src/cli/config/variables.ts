import { parseEnv } from 'node:util';
import { webAddress } from '../web-address.js';
import { readTextFile, type ConfigSource, type KeyPath } from './source.js';

export type Environment = Record<string, string | undefined>;

const REFERENCE = /\$(\$?)\{([^{}]*)\}/g;
/** `NAME`, or `env:NAME` as some MCP hosts write it, and perhaps `:-default`. */
const VARIABLE = /^(?:env:)?([A-Za-z_]\w*)(?::-(.*))?$/;
/** A shorter value is no secret, and may well be an ordinary word of a message. */
const SHORTEST_SECRET = 8;

export const readEnvFile = (file: string): Record<string, string> =>
  parseEnv(readTextFile(file, 'create it, or remove its envFile setting.')) as Record<string, string>;

/** Fills in a config file's `${NAME}`s, and keeps their values out of messages. */
export class Variables {
  readonly #source: ConfigSource;
  readonly #environments: Environment[];
  readonly #where: string;
  readonly #namesByValue = new Map<string, string>();

  constructor(source: ConfigSource, environment: Environment, envFile?: string) {
    this.#source = source;
    this.#environments = [environment, envFile ? readEnvFile(envFile) : {}];
    this.#where = envFile ? `the environment, or in ${envFile}` : 'the environment';
  }

  fill(text: string, place: KeyPath): string {
    return text.replace(REFERENCE, (reference, escape: string, inside: string) => {
      if (escape) return reference.slice(1);
      // In a rule, "Refund ${amount}" is a dollar sign and an argument.
      if (place[0] === 'tools' && !/^(env:)?[A-Z_][A-Z\d_]*(:-|$)/.test(inside)) return reference;
      const [, name, fallback] = VARIABLE.exec(inside) ?? [];
      if (!name) throw this.#source.mistake(place, 'has a ${…} that names no environment variable: write ${NAME}.');
      const value = this.#environments.map((each) => Object.hasOwn(each, name) && each[name]?.trim()).find(Boolean);
      if (value) this.#namesByValue.set(value, name);
      else if (fallback === undefined) {
        throw this.#source.mistake(place, `needs the variable ${name}: set it in ${this.#where}.`);
      }
      return value || fallback!;
    });
  }

  /** Someone else's message, with each variable's name in place of its value. An address keeps its origin. */
  conceal(message: string): string {
    const longestFirst = [...this.#namesByValue].sort(([one], [other]) => other.length - one.length);
    return longestFirst.reduce((concealed, [value, name]) => {
      const url = webAddress(value);
      if (url) {
        const { origin, pathname } = url;
        return pathname === '/' ? concealed : concealed.replaceAll(origin + pathname, `${origin}/…`);
      }
      return value.length < SHORTEST_SECRET ? concealed : concealed.replaceAll(value, () => `\${${name}}`);
    }, message);
  }
}
