import type { LocalizedText } from '../../model/localized-text.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { TransportOptions } from '../../transports/options.js';
import { Setting } from '../shared/json-input.js';
import { checkHeaders, credentialsSetting, headersOf } from '../shared/request-settings.js';
import { settingText } from '../shared/setting-text.js';
import { word } from '../shared/settings.js';
import type { SignIn } from '../shared/sign-in.js';
import { localized } from './strings.js';

/** An inbox's properties as the page set them. */
interface InboxProperties {
  readonly endpoint?: string;
  readonly credentials?: string;
  readonly headers?: unknown;
  readonly tokenUrl?: string;
}

const refusal = (note: LocalizedText): UserFacingError => new UserFacingError(note, { refused: true });

/** Where the inbox's requests go, and how they are signed. */
export class InboxSettings {
  readonly #credentials = credentialsSetting();
  readonly #headers = new Setting('headers', checkHeaders);
  readonly #host: InboxProperties;
  readonly #signIn: SignIn;

  constructor(host: InboxProperties, signIn: SignIn) {
    this.#host = host;
    this.#signIn = signIn;
  }

  get endpoint(): string {
    return settingText(this.#host.endpoint);
  }

  /** Differs whenever the settings may name another user. A framework may set equal ones at any time. */
  get signature(): string {
    const { headers, credentials, tokenUrl } = this.#host;
    const fixed = this.#headers.read(typeof headers === 'function' ? undefined : headers);
    return JSON.stringify([this.endpoint, fixed, typeof headers, credentials, tokenUrl, this.#signIn.subject]);
  }

  /** The options for one request. It rejects with a refusal where none can be made. */
  readonly connect = async (): Promise<TransportOptions> => {
    const { endpoint } = this;
    if (!endpoint) throw refusal(localized('inboxNoEndpoint'));
    await this.#signIn.ask();
    const credentials = this.#credentials.read(word(this.#host.credentials));
    const problem = this.#credentials.problem ?? this.#headers.problem ?? this.#signIn.problem;
    if (problem) throw refusal(problem);
    const signing = { credentials, headers: () => headersOf(this.#host) };
    return { endpoint, ...(this.#signIn.tokens?.sign(signing) ?? signing) };
  };
}
