import { html, nothing } from 'lit';
import { currentValues, type Row } from '../../conversation/confirmation.js';
import type { Intent } from '../../conversation/confirmation-reducer.js';
import { bind } from '../../model/bindings.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { Values } from '../../model/phrases.js';
import { readableName } from '../../model/request.js';
import type { CardLink } from '../context.js';
import { sentence } from '../shared/bound-text.js';
import { foldedText } from '../shared/fold.js';
import { markedProse, markedText } from '../shared/marked-text.js';
import type { View } from '../shared/view.js';
import type { CallNames } from './call-names.js';
import { blocksChunk } from './chunks.js';
import type { ConfirmGuard } from './confirm-guard.js';
import type { Countdown } from './countdown.js';
import type { Editors } from './editors.js';
import type { words } from './words.js';

/** All that a card's templates draw from. */
export interface CardView extends Pick<CardLink, 'confirmation' | 'busy' | 'live' | 'chat'> {
  view: View;
  editors: Editors;
  guard: ConfirmGuard;
  countdown: Countdown;
  names: CallNames;
  say(code: keyof typeof words, values?: Values): string;
  act(intent: Intent): void;
  confirm(): void;
  /** Whether a part that the person can open, such as a call's details, is open. */
  isShown(part: string): boolean;
  toggle(part: string): void;
}

/** What a call's bindings can name. */
export function scopeOf(row: Row): JsonObject {
  const { config, payload } = currentValues(row);
  return payload ? { ...config, ...payload } : (config ?? {});
}

/** What the bindings of a request's own card can name: each call, by its key. */
export function requestScope(rows: Row[]): JsonObject {
  return Object.fromEntries(rows.map((row) => [row.call.key, scopeOf(row)]));
}

export function unedited(row: Row): Row {
  return { ...row, edits: undefined };
}

export function titleText(row: Row): string {
  return row.call.title ? bind(row.call.title, scopeOf(row)) : readableName(row.call.name);
}

export function renderTitle({ view }: CardView, row: Row): unknown {
  const { title, name } = row.call;
  return title ? sentence(title, scopeOf(row), view) : html`<bdi>${markedText(readableName(name))}</bdi>`;
}

/** A card from a host or a tool. After an edit, one that cannot follow it says so. */
export function renderUi(card: CardView, ui: Json | undefined, scope: JsonObject, proposed?: JsonObject): unknown {
  const blocks = ui === undefined ? undefined : card.view.use(blocksChunk);
  if (!blocks) return nothing;
  const stale = proposed && blocks.isOutdated(ui!, proposed, scope);
  return html`<div class=${stale ? 'ui stale' : 'ui'}>
    ${stale ? html`<p class="notice warn small">${card.say('originalProposal')}</p>` : nothing}
    ${blocks.renderCard(ui!, { view: card.view, scope })}
  </div>`;
}

/** The assistant's own words, set apart from what the card states. */
export function renderMessage({ confirmation, view, say }: CardView): unknown {
  const { message } = confirmation.request;
  return message
    ? html`<blockquote class="quote">
        <b>${say('assistantSays')}</b> ${foldedText(message, view, markedProse)}
      </blockquote>`
    : nothing;
}
