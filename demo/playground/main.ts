import 'tool-confirmation/standalone';
import type { CallStatus, DecisionDetail } from 'tool-confirmation/standalone';
import { logEvents } from '../shared/event-log.js';
import batch from './gallery/batch.json?raw';
import blocked from './gallery/blocked.json?raw';
import email from './gallery/email.json?raw';
import issue from './gallery/issue.json?raw';
import payment from './gallery/payment.json?raw';
import publish from './gallery/publish.json?raw';

const GALLERY = {
  Payment: payment,
  'E-mail': email,
  Issue: issue,
  'Publish with a diff': publish,
  Blocked: blocked,
  'Batch with dependencies': batch,
};

/** Half-typed JSON is rarely valid, so the card waits for a pause. */
const TYPING_PAUSE_MS = 300;

const card = document.querySelector('tool-confirmation')!;
const editor = document.querySelector('textarea')!;
const gallery = document.querySelector('#gallery')!;
const again = document.querySelector<HTMLElement>('#again')!;
const reports = document.querySelectorAll<HTMLElement>('[data-status]');

let decision: DecisionDetail | undefined;
let typing: number | undefined;

/** Shows the host's buttons that make sense after a decision, or before one. */
function setDecision(detail?: DecisionDetail): void {
  decision = detail;
  again.hidden = !detail;
  for (const button of reports) button.hidden = !detail?.decisions.some(({ approved }) => approved);
}

function ask(): void {
  clearTimeout(typing);
  // An equal request changes nothing, unless the one before is cleared first.
  card.request = null;
  card.outcomes = [];
  card.request = editor.value;
  setDecision();
}

function report(status: CallStatus): void {
  const { requestId, tools } = decision!;
  card.outcomes = tools.map((key) => ({ requestId, key, status, text: 'Reported by the playground.' }));
  for (const button of reports) button.hidden = true;
  again.focus();
}

/** Each example's button holds its text, so that what was typed is still there on coming back to it. */
function choose(chosen: HTMLButtonElement): void {
  for (const button of gallery.querySelectorAll('button')) {
    if (button.ariaPressed === 'true') button.value = editor.value;
    button.ariaPressed = String(button === chosen);
  }
  editor.value = chosen.value;
  ask();
}

for (const [name, value] of Object.entries(GALLERY)) {
  const button = Object.assign(document.createElement('button'), { className: 'chip', textContent: name, value });
  button.addEventListener('click', () => choose(button));
  gallery.append(button);
}
for (const button of reports) button.addEventListener('click', () => report(button.dataset.status as CallStatus));
editor.addEventListener('input', () => {
  clearTimeout(typing);
  typing = window.setTimeout(ask, TYPING_PAUSE_MS);
});
again.addEventListener('click', () => {
  ask();
  card.focus();
});
card.addEventListener('confirm', ({ detail }) => setDecision(detail));
card.addEventListener('cancel', ({ detail }) => setDecision(detail));
logEvents(card, document.querySelector('#events')!);
choose(gallery.querySelector('button')!);
