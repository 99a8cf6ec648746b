import { BUBBLE_PATH } from '../assistant-chat/launcher-button.js';
import { baseLanguage, isRightToLeft, languageOf } from '../shared/language.js';
import { settingText } from '../shared/setting-text.js';
import { queueMethods, watchProperties, type EarlyChat } from './early-use.js';
import { loadChat } from './load-chat.js';
import { loadPhrases, translate, type PhraseCode, type Phrases } from './phrases.js';
import { standInRules } from './stand-in.styles.js';
import { readStored } from './stored.js';

const SVG = 'http://www.w3.org/2000/svg';

const sheet = new CSSStyleSheet();
sheet.replaceSync(standInRules);

function make(tag: string | Element, attributes: Record<string, string>, ...children: (Node | string)[]): HTMLElement {
  const element = typeof tag === 'string' ? document.createElement(tag) : tag;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element as HTMLElement;
}

function makeButton(): HTMLElement {
  const path = make(document.createElementNS(SVG, 'path'), { d: BUBBLE_PATH });
  const icon = make(document.createElementNS(SVG, 'svg'), { class: 'icon', viewBox: '0 0 24 24' }, path);
  icon.ariaHidden = 'true';
  const attributes = { class: 'launcher', part: 'launcher', 'aria-haspopup': 'dialog', 'aria-expanded': 'false' };
  return make('button', attributes, make('slot', { name: 'launcher-icon' }, icon));
}

/**
 * Stands in for one chat until its code is there. It draws a closed launcher in the shadow root that Lit will take
 * over, and fetches the chat for anything more. The real button then gets its focus and its click.
 */
export class StandIn {
  #wantsOpen = false;
  #notice?: HTMLElement;
  #language = '';
  #phrases?: Phrases;
  readonly #chat: EarlyChat;
  readonly #root: ShadowRoot;
  readonly #button = makeButton();
  readonly #badge = make('span', { class: 'badge', 'aria-hidden': 'true' });
  readonly #frame = make('div', { class: 'frame' });
  readonly #box = make('div', { class: 'early' }, this.#frame);
  readonly #observer = new MutationObserver(() => this.#draw());

  constructor(element: HTMLElement) {
    // A page sets several properties in one go.
    this.#chat = watchProperties(element, () => queueMicrotask(this.#draw));
    queueMethods(element, () => void this.#load());
    this.#root = element.attachShadow({ mode: 'open' });
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#box);

    for (const type of ['pointerenter', 'focus']) this.#button.addEventListener(type, () => void loadChat(true));
    this.#button.addEventListener('click', () => {
      this.#wantsOpen = true;
      void this.#load();
    });
    this.#observer.observe(element, { attributes: true });
    this.#observer.observe(document.documentElement, { attributeFilter: ['lang'] });
    // Another tab, or the page from which the person came back, may have changed what waits.
    for (const type of ['storage', 'pageshow']) addEventListener(type, this.#draw);
    void customElements.whenDefined('assistant-chat').then(() => {
      this.#observer.disconnect();
      for (const type of ['storage', 'pageshow']) removeEventListener(type, this.#draw);
      // Lit has put its own styles in place of ours.
      this.#root.adoptedStyleSheets = [...new Set([...this.#root.adoptedStyleSheets, sheet])];
      this.#handOver();
    });
    this.#draw();
  }

  get #hasLauncher(): boolean {
    return settingText(this.#chat.mode).toLowerCase() === 'launcher';
  }

  readonly #draw = (): void => {
    const chat = this.#chat;
    const { waiting, needsChat } = readStored(chat);
    const theme = settingText(chat.theme);
    void this.#follow(baseLanguage(languageOf(chat)));
    this.#box.style.colorScheme = theme === 'light' || theme === 'dark' ? theme : '';
    if (this.#hasLauncher) this.#drawButton(waiting);
    else this.#button.remove();
    // After a failure it is left to the person to ask again.
    if ((!this.#hasLauncher || chat.open || needsChat) && !this.#notice) void this.#load();
  };

  async #follow(language: string): Promise<void> {
    if (language === this.#language) return;
    this.#language = language;
    this.#box.dir = isRightToLeft(language) ? 'rtl' : '';
    const phrases = await loadPhrases(language);
    if (language !== this.#language) return;
    this.#phrases = phrases;
    this.#draw();
  }

  #translate(code: PhraseCode, n = 0): string {
    return translate({ strings: this.#chat.strings, language: this.#language, phrases: this.#phrases }, code, { n });
  }

  #drawButton(waiting: number): void {
    const [button, frame] = [this.#button, this.#frame];
    button.setAttribute('aria-label', this.#translate(waiting ? 'openChatWaiting' : 'openChat', waiting));
    this.#badge.textContent = String(waiting);
    if (waiting) button.append(this.#badge);
    else this.#badge.remove();
    if (!button.parentNode) frame.append(button);
    // As the real one, it is in the top layer unless the page gives it a place in its own stacking order.
    if (!frame.isConnected || getComputedStyle(frame).getPropertyValue('--tc-z-index')) return;
    frame.popover = 'manual';
    frame.togglePopover(true);
  }

  async #load(): Promise<void> {
    this.#notice?.remove();
    this.#button.ariaBusy = 'true';
    if (await loadChat(this.#hasLauncher)) return;
    this.#button.ariaBusy = null;
    this.#wantsOpen = false;
    const retry = make('button', {}, this.#translate('tryAgain'));
    retry.addEventListener('click', () => (this.#hasLauncher ? this.#button.click() : void this.#load()));
    this.#notice?.remove();
    this.#notice = make('p', { role: 'alert', 'data-testid': 'error' }, this.#translate('chunkFailed'), retry);
    this.#frame.prepend(this.#notice);
  }

  /** Waits until the real button is drawn and this one is not being pressed, since that click would be lost. */
  readonly #handOver = (): void => {
    const root = this.#root;
    const real = root.querySelector<HTMLElement>('.root :is(.launcher, .fault button)');
    const isDue = !this.#hasLauncher || !this.#chat.isConnected || (real && !this.#button.matches(':active'));
    if (!isDue) return void requestAnimationFrame(this.#handOver);
    const hadFocus = root.activeElement === this.#button;
    this.#box.remove();
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    if (hadFocus) real?.focus();
    if (this.#wantsOpen && !this.#chat.open) real?.click();
  };
}
