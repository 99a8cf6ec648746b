import { snippetOf, type Choices } from './snippet.js';

const chat = document.querySelector('assistant-chat')!;
const form = document.querySelector<HTMLFormElement>('#choices')!;
const snippet = document.querySelector('#snippet')!;
const copyStatus = document.querySelector('#copy-status')!;

function readChoices(): Choices {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()])) as Choices;
}

/** The protocol is left out: it changes nothing to see, and the demo's bank speaks only one. */
function preview(choices: Choices): void {
  for (const name of ['theme', 'mode', 'lang', 'heading'] as const) {
    if (choices[name]) chat.setAttribute(name, choices[name]);
    else chat.removeAttribute(name);
  }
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
form.addEventListener('input', update);
form.addEventListener('submit', (event) => event.preventDefault());
document.querySelector('#copy')!.addEventListener('click', copy);
update();
