import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { LocalizedText } from '../../model/localized-text.js';
import { textOfError } from '../../model/user-facing-error.js';
import type { TokenSource } from '../../transports/token-source.js';
import { chunk } from './chunk.js';

const tokenChunk = chunk(() => import('../../transports/token-source.js'));

type SignInHost = ReactiveControllerHost & { readonly tokenUrl?: string };

/** One `token-url`, and what has come of it. */
interface Attempt {
  url: string;
  tokens?: TokenSource;
  asking?: Promise<boolean>;
  problem?: LocalizedText;
}

/** Follows an element's `token-url`, and says who is signed in. */
export class SignIn implements ReactiveController {
  /** The backend's mark of the user. It is empty where there is none, and absent until history has asked. */
  owner?: string;

  #attempt: Attempt = { url: '' };
  readonly #host: SignInHost;

  constructor(host: SignInHost) {
    this.#host = host;
    host.addController(this);
  }

  /** The token's `sub`. It is empty where there is no such thing, and absent until the first token has come. */
  get subject(): string | undefined {
    const { url, tokens } = this.#current;
    return url ? tokens?.subject : '';
  }

  get tokens(): TokenSource | undefined {
    return this.#current.tokens;
  }

  /** Why there is no first token. */
  get problem(): LocalizedText | undefined {
    return this.#current.problem;
  }

  hostUpdate(): void {
    if (!this.#current.asking) void this.ask();
  }

  /** Gives nothing once the subject is known. Until then it asks for a token, and gives whether one came. */
  ask(): Promise<boolean> | undefined {
    const attempt = this.#current;
    if (this.subject !== undefined) return undefined;
    if (attempt.problem) attempt.asking = attempt.problem = undefined;
    return (attempt.asking ??= this.#ask(attempt));
  }

  get #current(): Attempt {
    const url = String(this.#host.tokenUrl ?? '').trim();
    return url === this.#attempt.url ? this.#attempt : (this.#attempt = { url });
  }

  async #ask(attempt: Attempt): Promise<boolean> {
    const update = (): void => this.#host.requestUpdate();
    try {
      attempt.tokens ??= new (await tokenChunk.load()).TokenSource(attempt.url, update);
      await attempt.tokens.header();
    } catch (error) {
      attempt.problem = textOfError(error);
      update();
    }
    await this.#host.updateComplete;
    return !attempt.problem;
  }
}
