import { css, type ReactiveElement } from 'lit';
import { isOpen, offersGrant, type CardState } from '../../conversation/state/card-state.js';
import type { Intent } from '../../conversation/state/card-reducer.js';
import type { CardLink } from '../context.js';
import { formatsChunk } from '../formats/chunk.js';
import type { Announcer } from '../shared/announcer.js';
import { valueListStyles } from '../shared/value-list.styles.js';
import type { RenderContext } from '../shared/render-context.js';
import { blocksFor, isFormatted } from './call-formats.js';
import { CallNames } from './call-names.js';
import { titleText } from './call-text.js';
import { renderCard } from './card.js';
import { cardExtras } from './card-extras.js';
import { headingOf } from './heading.js';
import type { CardView } from './card-view.js';
import { chunksFor, grantsChunk } from './chunks.js';
import { ConfirmGuard } from './confirm-guard.js';
import { Countdown } from './countdown.js';
import { DrawnRows } from './drawn-rows.js';
import { FocusInView } from './focus-in-view.js';
import { fetchForm, LazyForms } from './lazy-forms.js';
import { valuesUnderway } from './values-underway.js';
import { statusText } from './status.js';
import { cardStyles } from './tool-confirmation.styles.js';
import { strings } from './strings.js';

/** Screen readers hear of at most this many calls whose status changed at once. */
const ANNOUNCED_CALLS = 5;

export const styles = css`
  ${valueListStyles}${cardStyles}
`;

/** What screen readers hear when a card starts to wait. They hear it once, so it waits for the formats of its title. */
export async function announcementOf(confirmation: CardState, view: RenderContext): Promise<string> {
  const row = confirmation.rows.length === 1 && confirmation.rows[0];
  if (row && isFormatted(confirmation, row)) {
    const parts = [{ ui: confirmation.request.ui }, { ...row.call, schema: undefined }].flatMap(chunksFor);
    await Promise.allSettled(parts.map((part) => part.load()));
  }
  const title = headingOf({ confirmation, view, translate: (code, values) => view.translate(strings, code, values) });
  return row ? view.translate(strings, 'approvalNeeded', { title }) : title;
}

/** Draws a card inside its element, and turns the person's clicks into intents. */
export class Presenter {
  readonly #guard: ConfirmGuard;
  readonly #drawn: DrawnRows;
  readonly #countdown: Countdown;
  readonly #names: CallNames;
  readonly #focus: FocusInView;
  #link?: CardLink;
  #view!: RenderContext;
  #lazyForms: LazyForms;
  #shown = new Set<string>();
  readonly #host: ReactiveElement;
  readonly #announcer: Announcer;
  readonly #drawNow: () => void;

  constructor(host: ReactiveElement, announcer: Announcer, drawNow: () => void) {
    this.#host = host;
    this.#announcer = announcer;
    this.#drawNow = drawNow;
    this.#lazyForms = new LazyForms(host);
    this.#drawn = new DrawnRows(host, drawNow);
    this.#guard = new ConfirmGuard(host, this.#drawn.drawAroundRows);
    this.#focus = new FocusInView(host);
    this.#names = new CallNames(host, this.#focus.makeRoom);
    host.addController({ hostDisconnected: () => valuesUnderway.cards.delete(host) });
    this.#countdown = new Countdown(host, {
      onWarning: (n) => announcer.say(this.#view.translate(strings, 'expiresSoon', { n })),
      onExpiry: () => this.#act({ type: 'cancel', cause: 'expired' }),
    });
  }

  /** Takes the card that is to be drawn next. */
  prepare(link: CardLink | undefined, view: RenderContext, awaitsLanguage: boolean): void {
    const before = this.#link;
    this.#link = link;
    this.#view = view;
    if (link?.id !== before?.id) {
      this.#lazyForms = new LazyForms(this.#host);
      this.#shown = new Set();
      this.#focus.showNewRequest();
    } else if (link) this.#announceChanges(link, before!.confirmation);

    const open = link && isOpen(link.confirmation) ? link.confirmation : undefined;
    if (open && this.#host.isConnected) valuesUnderway.cards.add(this.#host);
    else valuesUnderway.cards.delete(this.#host);
    this.#drawn.prepare(open?.rows.length ?? 0, link?.id !== before?.id);
    const hasItsRows = this.#drawn.isComplete;
    const hasItsForms = link && this.#lazyForms.prepare(link, view, this.#drawn.count);
    const hasItsExtras = !link?.chat || view.use(cardExtras.inChat);
    const ready =
      open &&
      [
        hasItsRows,
        hasItsForms,
        hasItsExtras,
        this.#hasItsBlocks(open),
        this.#hasItsOffers(open),
        !awaitsLanguage,
      ].every(Boolean);
    // Confirm never changes its words while it can be pressed.
    this.#guard.watch(
      ready
        ? `${link!.id} ${open.revision} ${this.#lazyForms.forms?.changes ?? 0} ${view.translate(strings, 'confirm')}`
        : undefined,
    );
    this.#countdown.set(open?.request.expiresAt, view);
  }

  render(faults: unknown): unknown {
    return this.#link ? renderCard(this.#cardView(this.#link), faults, this.#link.frame) : faults;
  }

  /** Nothing can be confirmed before all of the card can be read. Without its format, an amount in cents would be bare. */
  #hasItsBlocks(open: CardState): boolean {
    const view = this.#view;
    const cards = [open.request.ui, ...open.rows.map(({ call }) => call.ui)];
    const hasFormats = !open.rows.some((row) => isFormatted(open, row)) || view.use(formatsChunk);
    return cards.every((ui) => !ui || blocksFor(view, ui)) && !!hasFormats;
  }

  /** A checkbox that came late would appear where Confirm had been. */
  #hasItsOffers(open: CardState): boolean {
    return !open.rows.some((row) => offersGrant(open, row)) || !!this.#view.use(grantsChunk);
  }

  #announceChanges(link: CardLink, before: CardState): void {
    const card = this.#cardView(link);
    const changed = link.confirmation.rows.filter(({ status }, index) => status !== before.rows[index]?.status);
    const lines = changed.slice(0, ANNOUNCED_CALLS).map((row) => `${titleText(card, row)}: ${statusText(card, row)}`);
    if (lines.length) this.#announcer.say(lines.join('. '));
  }

  #cardView({ confirmation, busy, live, chat }: CardLink): CardView {
    return {
      confirmation,
      busy,
      live,
      chat,
      view: this.#view,
      forms: this.#lazyForms.forms,
      guard: this.#guard,
      drawn: this.#drawn,
      countdown: this.#countdown,
      names: this.#names,
      translate: (code, values) => this.#view.translate(strings, code, values),
      act: (intent) => this.#act(intent),
      confirm: () => void this.#confirm(),
      fetchForm: (row) => fetchForm(confirmation, row),
      toggleForm: (row, button) => this.#lazyForms.toggle(confirmation, row, button),
      isShown: (part) => this.#shown.has(part),
      toggle: (part) => void this.#toggle(part),
    };
  }

  async #toggle(part: string): Promise<void> {
    if (!this.#shown.delete(part)) this.#shown.add(part);
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    if (part === 'reason') this.#host.renderRoot.querySelector<HTMLElement>('.reason input')?.focus();
  }

  async #confirm(): Promise<void> {
    // A script may edit and click in one go, before the edit has been drawn and checked.
    this.#drawNow();
    if (!this.#link || !this.#guard.armed || this.#lazyForms.forms?.isChecking || valuesUnderway.count > 0) return;
    const blocker = this.#lazyForms.forms?.openBlocker();
    if (!blocker) return this.#act({ type: 'confirm', revision: this.#link.confirmation.revision });
    await this.#host.updateComplete;
    await blocker.form.revealProblem(this.#host.renderRoot.querySelectorAll('[part=call]')[blocker.index]!);
  }

  #act(intent: Intent): void {
    const closes = ['confirm', 'cancel', 'resend', 'check', 'withdraw', 'ask-again', 'stop'].includes(intent.type);
    // The control in use is about to go, and focus must not fall to the page.
    if (closes && this.#host.matches(':focus-within')) this.#host.focus({ preventScroll: true });
    if (intent.type === 'confirm' || intent.type === 'cancel') this.#lazyForms.forms?.keepLabels();
    this.#link?.act(intent, this.#host);
  }
}
