import { html, nothing, type ReactiveController, type ReactiveElement } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatSession } from '../../conversation/chat-session.js';
import { isBusy, shownConversation } from '../../conversation/state/chat-state.js';
import { callsWithGrants } from '../../conversation/state/grants.js';
import { Grants, type ShownGrant } from '../../conversation/turns/grants.js';
import { own } from '../../model/json/json.js';
import { readableName } from '../../model/request/request.js';
import { transportOf } from '../assistant-chat/backend.js';
import type { ChatSettings } from '../assistant-chat/chat-settings.js';
import { strings as chatStrings } from '../assistant-chat/strings.js';
import { sentence } from '../shared/bound-text.js';
import { markedProse } from '../shared/marked-text.js';
import type { RenderContext } from '../shared/render-context.js';
import { strings } from './strings.js';

export { grantListStyles as styles } from './grant-list.styles.js';

/** Shows what runs without asking in a chat's open conversation, and lets the person revoke it. */
export class GrantList implements ReactiveController {
  #open?: { session: ChatSession; id: string; grants: Grants; signs?: number; wasBusy?: boolean };
  #connection?: AbortController;
  readonly #host: ReactiveElement;
  readonly #settings: ChatSettings;
  readonly #session: () => ChatSession;

  constructor(host: ReactiveElement, settings: ChatSettings, session: () => ChatSession) {
    this.#host = host;
    this.#settings = settings;
    this.#session = session;
    host.addController(this);
  }

  /** Another tab or device may have given or revoked one meanwhile. */
  hostConnected(): void {
    const { signal } = (this.#connection = new AbortController());
    const look = (): void => void (document.hidden || this.#open?.grants.refresh());
    document.addEventListener('visibilitychange', look, { signal });
    addEventListener('online', look, { signal });
  }

  hostDisconnected(): void {
    this.#connection?.abort();
  }

  /** Follows the open conversation. It asks again when a turn ends, and at each new sign of a grant. */
  hostUpdate(): void {
    const session = this.#session();
    const { state } = session.store;
    const conversation = shownConversation(state);
    const calls = callsWithGrants(conversation);
    if (this.#open?.session !== session || this.#open.id !== conversation.id) this.#open = undefined;
    if (!this.#open && !calls.length) return;
    const open = (this.#open ??= { session, id: conversation.id, grants: this.#grantsOf(session), signs: 0 });
    // A decision that is still on its way has given nothing yet.
    const signs = calls.filter(({ status }) => status !== 'confirmed').length;
    if (signs !== open.signs || (open.wasBusy && !isBusy(state))) void open.grants.refresh();
    Object.assign(open, { signs, wasBusy: isBusy(state) });
  }

  render(view: RenderContext): unknown {
    const grants = this.#open?.grants;
    if (!grants || !(grants.shown.length || grants.isUnknown)) return nothing;
    const retry = (): void => {
      this.#host.focus();
      void grants.refresh();
    };
    return html`<div
      class="grants small"
      role="group"
      aria-label=${view.translate(strings, 'grantsHeading')}
      data-testid="grants"
    >
      ${repeat(
        grants.shown,
        ({ name }) => name,
        (grant, index) => this.#renderGrant(view, grants, grant, index),
      )}
      ${
        grants.shown.length
          ? nothing
          : html`<div class="grant">
              <p class="dim">${view.translate(strings, 'grantsUnknown')}</p>
              <button class="link" @click=${retry}>${view.translate(chatStrings, 'retry')}</button>
            </div>`
      }
    </div>`;
  }

  #renderGrant(view: RenderContext, grants: Grants, grant: ShownGrant, index: number): unknown {
    const { name, revocation } = grant;
    const id = `grant-${index}`;
    const revoke = async ({ currentTarget }: Event): Promise<void> => {
      if (revocation === 'underway') return;
      const button = currentTarget as HTMLElement;
      const words = button.previousElementSibling as HTMLElement;
      const hadFocus = button.matches(':focus');
      await grants.revoke(name);
      // The button goes, and focus must not fall to the page.
      const isDone = grants.shown.some((each) => each.name === name && each.revocation === 'done');
      if (isDone && hadFocus && (button.matches(':focus') || document.activeElement === document.body)) words.focus();
    };
    const said = view.translate(strings, revocation === 'done' ? 'grantRevoked' : 'grantHolds');
    const draw = (title: string): unknown => html`<b>${markedProse(title)}</b>`;
    return html`<div class="grant" data-testid="grant-${name}">
        <p class="dim" id=${id} role="status" tabindex="-1">
          ${sentence(said, { title: this.#titleOf(grant) }, { draw })}
        </p>
        ${
          revocation === 'done'
            ? nothing
            : html`<button
                class="link"
                data-testid="revoke-${name}"
                aria-describedby=${id}
                aria-disabled=${revocation === 'underway'}
                @click=${revoke}
              >
                ${view.translate(strings, 'grantRevoke')}
              </button>`
        }
      </div>
      ${revocation === 'failed' ? html`<p class="failed" role="alert">${view.translate(strings, 'grantNotRevoked')}</p>` : nothing}`;
  }

  /** A title with bindings is about one call, and a grant is about all. */
  #titleOf({ name, title }: ShownGrant): string {
    const given = own(this.#settings.catalog, name)?.title ?? title;
    return given && !given.includes('{') ? given : readableName(name);
  }

  #grantsOf({ store }: ChatSession): Grants {
    const settings = this.#settings;
    const backend = { transport: () => transportOf(settings), silenceMs: () => settings.silenceMs };
    return new Grants(
      backend,
      () => store.state.conversation,
      () => this.#host.requestUpdate(),
    );
  }
}
