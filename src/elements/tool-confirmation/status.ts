import { html } from 'lit';
import { isConflict, type CallState } from '../../conversation/state/card-state.js';
import type { CallStatus } from '../../model/request/decision.js';
import type { CardView } from './card-view.js';
import { strings } from './receipt.strings.js';

const TONES: Partial<Record<CallStatus, string>> = {
  succeeded: 'good',
  failed: 'bad',
  blocked: 'bad',
  awaiting: 'warn',
  unknown: 'warn',
  running: 'active',
};

export function capitalised<Word extends string>(word: Word): Capitalize<Word> {
  return (word[0]!.toUpperCase() + word.slice(1)) as Capitalize<Word>;
}

/** Prose does not say that a call did what was asked. */
const isUnjudged = ({ status, prose }: CallState): boolean => status === 'succeeded' && !!prose;

type Translator = Pick<CardView, 'translate' | 'view'>;

export function statusText({ translate, view }: Translator, row: CallState): string {
  if (isConflict(row)) return translate('statusConflict');
  if (isUnjudged(row)) return view.translate(strings, 'statusAnswered');
  if (row.approval?.withdrawn) return view.translate(strings, 'statusWithdrawn');
  return row.undelivered ? view.translate(strings, 'statusUndelivered') : translate(`status${capitalised(row.status)}`);
}

function toneOf(row: CallState): string | undefined {
  if (isConflict(row)) return 'bad';
  if (row.undelivered) return 'warn';
  return isUnjudged(row) ? undefined : TONES[row.status];
}

export function renderStatus(card: Translator, row: CallState): unknown {
  return html`<span class="tag ${toneOf(row)}" part="status">${statusText(card, row)}</span>`;
}
