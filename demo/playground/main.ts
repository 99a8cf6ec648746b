import 'tool-confirmation/standalone';
import type { CallStatus, DecisionDetail } from 'tool-confirmation/standalone';
import * as z from 'zod/mini';
import { logEvents } from '../shared/event-log.js';
import { pageState } from '../shared/page-state.js';
import { findingsIn } from './findings.js';
import batch from './gallery/batch.json?raw';
import blocked from './gallery/blocked.json?raw';
import email from './gallery/email.json?raw';
import issue from './gallery/issue.json?raw';
import payment from './gallery/payment.json?raw';
import publish from './gallery/publish.json?raw';
import { clearMarks, showFindings } from './marks.js';

const GALLERY: Record<string, string> = {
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
const restore = document.querySelector<HTMLElement>('#restore')!;
const reports = document.querySelectorAll<HTMLElement>('[data-status]');

const kept = pageState(
  'playground',
  z.object({ chosen: z.enum(Object.keys(GALLERY)), written: z.record(z.string(), z.string()) }),
);
/** The example on show, and the text that the person has written in place of each. */
const state = kept.restored ?? { chosen: 'Payment', written: {} };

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
  showFindings(findingsIn(editor.value));
}

function report(status: CallStatus): void {
  const { requestId, tools } = decision!;
  card.outcomes = tools.map((key) => ({ requestId, key, status, text: 'Reported by the playground.' }));
  for (const button of reports) button.hidden = true;
  again.focus();
}

function remember(): void {
  restore.hidden = editor.value === GALLERY[state.chosen];
  if (restore.hidden) delete state.written[state.chosen];
  else state.written[state.chosen] = editor.value;
  kept.save(state);
}

function choose(name: string, text = state.written[name] ?? GALLERY[name]!): void {
  for (const button of gallery.querySelectorAll('button')) button.ariaPressed = String(button.value === name);
  state.chosen = name;
  editor.value = text;
  remember();
  ask();
}

for (const name of Object.keys(GALLERY)) {
  const button = Object.assign(document.createElement('button'), { className: 'chip', textContent: name, value: name });
  button.addEventListener('click', () => choose(name));
  gallery.append(button);
}
for (const button of reports) button.addEventListener('click', () => report(button.dataset.status as CallStatus));
restore.addEventListener('click', () => {
  choose(state.chosen, GALLERY[state.chosen]);
  editor.focus();
});
editor.addEventListener('input', () => {
  remember();
  clearMarks();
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
choose(state.chosen);
