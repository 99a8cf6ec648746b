import * as z from 'zod/mini';
import { onPress } from '../shared/on-press.js';
import { pageState } from '../shared/page-state.js';
import { snippetOf, SWITCHES, type Choices } from './snippet.js';

const chat = document.querySelector('assistant-chat')!;
const form = document.querySelector<HTMLFormElement>('#choices')!;
const snippet = document.querySelector('#snippet')!;
const copyStatus = document.querySelector('#copy-status')!;
const kept = pageState('demo-choices', z.record(z.string(), z.string()));

function readChoices(): Choices {
  const given = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  // A form leaves out a box that is not ticked.
  const unticked = SWITCHES.filter((name) => !given.some(([other]) => other === name)).map((name) => [name, '']);
  return Object.fromEntries([...given, ...unticked]) as Choices;
}

function restoreChoices(choices: Record<string, string>): void {
  for (const [name, value] of Object.entries(choices)) {
    const control = form.elements.namedItem(name);
    if (control instanceof HTMLInputElement && control.type === 'checkbox') control.checked = !!value;
    else if (control && 'value' in control) control.value = value;
  }
}

/** The protocol, the token URL and the conversation id are left out: they are about the visitor's own backend. */
function preview(choices: Choices): void {
  for (const name of ['theme', 'mode', 'lang', 'heading'] as const) {
    if (choices[name]) chat.setAttribute(name, choices[name]);
    else chat.removeAttribute(name);
  }
  for (const name of SWITCHES) chat.toggleAttribute(name, !!choices[name]);
  chat.style.setProperty('--tc-accent', choices.accent);
}

function update(): void {
  const choices = readChoices();
  preview(choices);
  snippet.textContent = snippetOf(choices);
  copyStatus.textContent = '';
}

async function copy(): Promise<void> {
  try {
    await navigator.clipboard.writeText(snippet.textContent);
    copyStatus.textContent = 'Copied';
  } catch {
    // A plain-HTTP page has no Clipboard API.
    getSelection()?.selectAllChildren(snippet);
    copyStatus.textContent = document.execCommand('copy') ? 'Copied' : 'Selected. Copy it with your keyboard.';
  }
}

for (const swatch of form.querySelectorAll<HTMLInputElement>('[name=accent]')) {
  swatch.style.setProperty('--swatch', swatch.value);
}
form.addEventListener('input', () => {
  update();
  kept.save(readChoices());
});
form.addEventListener('submit', (event) => event.preventDefault());
onPress(document.querySelector('#copy')!, copy);
restoreChoices(kept.restored ?? {});
update();
