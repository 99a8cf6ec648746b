import { html, type TemplateResult } from 'lit';
import { strings } from './copy-button.strings.js';
import type { RenderContext } from './render-context.js';

/** Plain-HTTP pages have no Clipboard API. The field stands beside the button, since a modal makes the rest inert. */
function copyThroughField(text: string, button: HTMLElement): boolean {
  const field = Object.assign(document.createElement('textarea'), {
    value: text,
    readOnly: true,
    className: 'offscreen',
  });
  button.after(field);
  field.select();
  const copied = document.execCommand('copy');
  field.remove();
  button.focus();
  return copied;
}

/** A button that copies text, and says for a moment whether that worked. */
export function copyButton(getText: () => string, view: RenderContext): TemplateResult {
  const copy = async ({ currentTarget }: Event): Promise<void> => {
    const button = currentTarget as HTMLElement;
    let copied = true;
    try {
      await navigator.clipboard.writeText(getText());
    } catch {
      copied = copyThroughField(getText(), button);
    }
    button.textContent = view.translate(strings, copied ? 'copyDone' : 'copyFailed');
    setTimeout(() => (button.textContent = view.translate(strings, 'copy')), 2000);
  };
  return html`<button
    type="button"
    class="link small copy"
    aria-live="polite"
    .textContent=${view.translate(strings, 'copy')}
    @click=${copy}
  ></button>`;
}
