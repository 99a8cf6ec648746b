import { expect, fixture, fixtureCleanup, nextFrame } from '@open-wc/testing';
import { languages } from '../../../src/elements/languages/index.js';
import { baseLanguage } from '../../../src/elements/shared/language.js';
import type { DecisionDetail } from '../../../src/model/request/decision.js';
import type { JsonObject } from '../../../src/model/json/json.js';
import type { ToolCall } from '../../../src/model/request/request.js';
import { armed, button, fill, until } from '../support/widget.js';

type Card = HTMLElement & { request: unknown; updateComplete: Promise<unknown> };
type Control = HTMLInputElement & HTMLSelectElement;

afterEach(fixtureCleanup);

/** Drives the form of a real card that holds one call, named `tool`. */
export class FormHarness {
  #sent?: DecisionDetail;

  constructor(readonly card: Card) {
    card.addEventListener('confirm', (event) => (this.#sent = (event as CustomEvent<DecisionDetail>).detail));
  }

  get root(): ShadowRoot {
    return this.card.shadowRoot!;
  }

  get focused(): string | undefined {
    return (this.root.activeElement as HTMLElement | null)?.dataset.testid;
  }

  get text(): string {
    return this.root.querySelector<HTMLElement>('.form')!.innerText.replace(/\s+/g, ' ');
  }

  get sent(): DecisionDetail | undefined {
    return this.#sent;
  }

  find(testId: string): Control {
    return this.root.querySelector(`[data-testid="${CSS.escape(testId)}"]`)!;
  }

  field(path: string): Control {
    return this.find(`field-tool-${path}`);
  }

  /** What a screen reader reads after a field's name. */
  description(path: string): string {
    const ids = this.field(path).getAttribute('aria-describedby')!.trim().split(' ');
    return ids
      .map((id) => this.root.getElementById(id)!.textContent)
      .join(' ')
      .replace(/\s+/g, ' ')
      .trim();
  }

  /** A card opens by itself a form that blocks Confirm, so Edit is pressed only if it is needed. */
  async show(open: boolean): Promise<void> {
    await until(() => this.find('edit-tool'));
    if (this.find('edit-tool').ariaExpanded !== String(open)) this.find('edit-tool').click();
    await until(() => !!this.root.querySelector('.form') === open);
  }

  async fill(path: string, text: string): Promise<void> {
    fill(this.field(path), text);
    await this.card.updateComplete;
  }

  /** Chooses by its text an option of a field, or of the field's picker. */
  async choose(path: string, text: string, control: 'field' | 'kind' = 'field'): Promise<void> {
    const select = this.find(`${control}-tool-${path}`);
    const texts = [...select.options].map((option) => option.text);
    expect(texts).to.include(text);
    select.selectedIndex = texts.indexOf(text);
    select.dispatchEvent(new Event('change', { bubbles: true }));
    await this.card.updateComplete;
  }

  /** Presses the button that has this name. */
  async press(name: string): Promise<void> {
    button(this.root, name).click();
    await nextFrame();
  }

  /** Presses Confirm, and gives the arguments that were sent, if any were. */
  async confirm(): Promise<JsonObject | undefined> {
    (await armed(this.card)).click();
    await nextFrame();
    await nextFrame();
    return this.#sent?.configs.tool;
  }
}

export async function mountCard(call: Omit<ToolCall, 'name'>, lang = 'en-GB'): Promise<FormHarness> {
  await languages[baseLanguage(lang)]?.load();
  const card = await fixture<Card>(`<tool-confirmation lang="${lang}"></tool-confirmation>`);
  card.request = { tools: [{ name: 'tool', ...call }] };
  await card.updateComplete;
  return new FormHarness(card);
}

/** A card with its form open. `properties` is shorthand for an object schema. */
export async function openForm(
  config: JsonObject,
  properties?: JsonObject,
  { lang, required, ...call }: Omit<ToolCall, 'name' | 'required'> & { lang?: string; required?: string[] } = {},
): Promise<FormHarness> {
  const schema = properties && { type: 'object', properties, required };
  const form = await mountCard({ config, schema, ...call }, lang);
  await form.show(true);
  return form;
}
