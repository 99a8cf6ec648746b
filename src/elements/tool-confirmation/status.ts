import { html } from 'lit';
import { isConflict, type Row } from '../../conversation/confirmation.js';
import type { CallStatus } from '../../model/decision.js';
import type { CardView } from './card-view.js';

const TONES: Partial<Record<CallStatus, string>> = {
  succeeded: 'good',
  failed: 'bad',
  blocked: 'bad',
  unknown: 'warn',
  running: 'active',
};

export function capitalised<Word extends string>(word: Word): Capitalize<Word> {
  return (word[0]!.toUpperCase() + word.slice(1)) as Capitalize<Word>;
}

export function statusText({ say }: CardView, row: Row): string {
  return say(isConflict(row) ? 'statusConflict' : `status${capitalised(row.status)}`);
}

export function renderStatus(card: CardView, row: Row): unknown {
  return html`<span class="tag ${isConflict(row) ? 'bad' : TONES[row.status]}" part="status"
    >${statusText(card, row)}</span
  >`;
}
