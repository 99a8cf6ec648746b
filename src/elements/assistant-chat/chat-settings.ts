import * as z from 'zod/mini';
import type { Tool } from '../../assistant/tools/tool.js';
import type { BLOCK_ALL, checkCatalog, CheckedCatalog } from '../../model/request/catalog.js';
import { check, matching } from '../../model/check.js';
import type { Json } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { toJson } from '../../model/json/to-json.js';
import type { ChatMessage, Transport } from '../../model/transport.js';
import type { Signing } from '../../transports/token-source.js';
import { DEFAULT_PROTOCOL, PROTOCOL_NAMES, type Protocol } from '../../transports/registry.js';
import { settingText } from '../shared/setting-text.js';
import type { SignIn } from '../shared/sign-in.js';
import { childCatalog, readInput, Setting } from '../shared/json-input.js';
import { checkHeaders, credentialsSetting, headersOf } from '../shared/request-settings.js';
import { asList, choice, word } from '../shared/settings.js';

/** A chat's properties as the page set them. */
export interface ChatProperties {
  readonly protocol?: string;
  readonly endpoint?: string;
  readonly assistantId?: string;
  readonly userId?: string;
  readonly userEmail?: string;
  readonly persist?: string;
  readonly credentials?: string;
  readonly mode?: string;
  readonly headers?: unknown;
  readonly catalog?: unknown;
  readonly pageContext?: unknown;
  readonly initialMessages?: unknown;
  readonly silenceTimeout?: unknown;
  readonly suggestions?: unknown;
  readonly transport?: Transport;
  readonly pageTools?: readonly Tool[];
  readonly backendAcceptsEdits: boolean;
  readonly debug: boolean;
}

/** The checks of a catalog, once they have loaded. */
type CatalogChecks = () => { checkCatalog: typeof checkCatalog; BLOCK_ALL: typeof BLOCK_ALL } | undefined;

const DEFAULT_SILENCE_SECONDS = 120;

const CHECKED_BY_READING = [
  'protocol',
  'persist',
  'credentials',
  'mode',
  'suggestions',
  'catalog',
  'initialMessages',
  'silenceMs',
] as const;

const messagesSchema = z.array(z.object({ role: z.enum(['user', 'assistant']), text: z.string() }));
const seconds = matching<number>((value) => typeof value === 'number' && value > 0, 'a number of seconds');

/** The chat's attributes and properties, checked. */
export class ChatSettings {
  readonly #all = {
    protocol: choice('protocol', PROTOCOL_NAMES),
    persist: choice('persist', ['session', 'local', 'none']),
    credentials: credentialsSetting(),
    mode: choice('mode', ['inline', 'launcher']),
    suggestions: new Setting('suggestions', (value, field) => check(z.array(z.string()), value, field)),
    headers: new Setting('headers', checkHeaders),
    messages: new Setting('initialMessages', (value, field) => check(messagesSchema, value, field)),
    silence: new Setting('silence-timeout', (value, field) => check(seconds, value, field)),
  };
  /** The checks of a catalog come with the runtime, and without that there is no call to apply it to. */
  #catalog?: Setting<CheckedCatalog>;
  readonly #catalogChecks: CatalogChecks;
  readonly #host: Element & ChatProperties;

  constructor(
    host: Element & ChatProperties,
    readonly signIn: SignIn,
    catalogChecks: CatalogChecks,
  ) {
    this.#catalogChecks = catalogChecks;
    this.#host = host;
  }

  /** The properties that are used as they were given. */
  get given(): Pick<ChatProperties, 'transport' | 'pageTools' | 'backendAcceptsEdits' | 'debug'> {
    return this.#host;
  }

  get names(): Record<'endpoint' | 'assistantId' | 'userId' | 'userEmail', string> {
    const { endpoint, assistantId, userId, userEmail } = this.#host;
    return {
      endpoint: settingText(endpoint),
      assistantId: settingText(assistantId),
      userId: settingText(userId),
      userEmail: settingText(userEmail),
    };
  }

  get protocol(): Protocol {
    return this.#all.protocol.read(word(this.#host.protocol)) ?? DEFAULT_PROTOCOL;
  }

  /** A misspelt value stores nothing, since the host may have meant `none`. Nor does a chat whose user is not yet known. */
  get persist(): 'session' | 'local' | 'none' {
    const value = this.#all.persist.read(word(this.#host.persist)) ?? 'session';
    return this.#all.persist.problem || this.signIn.subject === undefined ? 'none' : value;
  }

  get credentials(): RequestCredentials | undefined {
    return this.#all.credentials.read(word(this.#host.credentials));
  }

  get mode(): 'inline' | 'launcher' {
    return this.#all.mode.read(word(this.#host.mode)) ?? 'inline';
  }

  get suggestions(): string[] {
    return this.#all.suggestions.read(asList(this.#host.suggestions, /[|\n]/)) ?? [];
  }

  /** The catalog, unchecked: the property, or else the child script. */
  get catalogSource(): unknown {
    const { catalog } = this.#host;
    const isGiven = typeof catalog === 'string' ? catalog.trim() : catalog;
    return isGiven ? catalog : childCatalog(this.#host);
  }

  get catalog(): CheckedCatalog | undefined {
    const checks = this.#catalogChecks();
    this.#catalog ??= checks && new Setting('catalog', checks.checkCatalog, checks.BLOCK_ALL);
    return this.#catalog?.read(this.catalogSource);
  }

  /** Whether even an empty chat has work for its runtime: to check a catalog, draw messages, follow other tabs or log. */
  get needRuntime(): boolean {
    return !!(this.catalogSource ?? this.initialMessages?.length) || this.persist === 'local' || this.given.debug;
  }

  /** The headers, unchecked, unless a function gives them. */
  get fixedHeaders(): unknown {
    const { headers } = this.#host;
    return typeof headers === 'function' ? undefined : headers;
  }

  get initialMessages(): ChatMessage[] | undefined {
    return this.#all.messages.read(this.#host.initialMessages);
  }

  get silenceMs(): number {
    return 1000 * (this.#all.silence.read(this.#host.silenceTimeout) ?? DEFAULT_SILENCE_SECONDS);
  }

  /** What is wrong with the settings as they stand. */
  get problems(): LocalizedText[] {
    this.#all.headers.read(this.fixedHeaders);
    // Reading a setting checks it.
    for (const name of CHECKED_BY_READING) void this[name];
    return [...Object.values(this.#all), this.#catalog, this.signIn].flatMap((setting) => setting?.problem ?? []);
  }

  /** What makes a request impossible, rather than merely plainer. */
  get fatalProblem(): LocalizedText | undefined {
    const { protocol, credentials, headers } = this.#all;
    return this.problems.find((problem) =>
      [protocol, credentials, headers].some((setting) => setting.problem === problem),
    );
  }

  /** How each request is signed: with the host's headers, and the token from `token-url`. */
  get signing(): Signing {
    const signing = { credentials: this.credentials, headers: () => headersOf(this.#host) };
    return this.signIn.tokens?.sign(signing) ?? signing;
  }

  /** A copy of the host's selection as it is now. */
  pageContext(): Json | undefined {
    const { pageContext } = this.#host;
    const given: unknown = typeof pageContext === 'function' ? (pageContext as () => unknown)() : pageContext;
    const value = typeof given === 'string' && /^\s*[[{]/.test(given) ? readInput(given, 'pageContext') : given;
    return (value ?? '') === '' ? undefined : toJson(value, 'pageContext');
  }
}
