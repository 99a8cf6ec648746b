import { html, LitElement, render, type PropertyDeclaration } from 'lit';
import { awaitsHydration, isNextPage, watchProps, type Props } from './react-internals.js';

const POLL_MS = 25;
const OVERDUE_MS = 10_000;

// In English alone: the element has yet to be given its language and strings.
const OVERDUE = 'This is still waiting for the page to load, so nothing can be confirmed. Try reloading.';

/** React 19's name for a listener to one of our events. */
const LISTENER = /^on(confirm|cancel|assistant-.+?)(Capture)?$/;

/**
 * An element whose settings outlast server rendering. HTML has no place for an object or a function, and React sets
 * neither when it hydrates, so a blocked tool would run. This draws and sends nothing until it has taken them itself.
 */
export class HydratedElement extends LitElement {
  /** @internal The page is React's, so HTML from a server waits even before `hydrateRoot` is called. */
  static expectsReact = false;

  /** It was parsed from HTML. One that a script makes is connected only after its constructor has run. */
  readonly #cameAsHtml = this.isConnected || document.readyState === 'loading';
  #hasProps = false;
  #waiting?: Promise<void>;

  constructor() {
    super();
    // A root that is made after the element has drawn gives no sign of it.
    const catchUp = (): unknown => !this.#hasProps && this.#findProps() && this.performUpdate();
    for (const type of ['focusin', 'click']) this.addEventListener(type, catchUp, true);
  }

  /** @internal Takes React's props if they have come. While they are awaited, gives a promise of that. */
  protected hydration(): Promise<void> | undefined {
    return this.#waits() ? (this.#waiting ??= this.#wait()) : undefined;
  }

  protected override shouldUpdate(): boolean {
    if (this.hydration()) return false;
    if (!this.hasUpdated) {
      this.#takeLowerCaseAttributes();
      if (this.#cameAsHtml) this.#watchForLaterRoot(POLL_MS);
    }
    return true;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    if (this.#waiting) await this.#waiting;
    return super.getUpdateComplete();
  }

  get #declared(): [string, PropertyDeclaration][] {
    return [...(this.constructor as typeof LitElement).elementProperties] as [string, PropertyDeclaration][];
  }

  get #isReactPage(): boolean {
    return HydratedElement.expectsReact || isNextPage();
  }

  #findProps(): boolean {
    return (this.#hasProps ||= watchProps(this, (props, before) => this.#takeProps(props, before)));
  }

  #waits(): boolean {
    // The React wrappers remove this once they have set every property.
    if (!this.hasUpdated && this.hasAttribute('defer-hydration')) return true;
    if (this.#findProps() || this.hasUpdated) return false;
    return awaitsHydration(this) ?? (this.#cameAsHtml && this.#isReactPage);
  }

  async #wait(): Promise<void> {
    const notice = document.createElement('div');
    const overdue = setTimeout(() => {
      console.warn(`<${this.localName}> waits for React to hydrate it. Outside React, import "tool-confirmation".`);
      render(html`<p class="notice bad" role="alert" data-testid="error">${OVERDUE}</p>`, notice);
      this.renderRoot.append(notice);
    }, OVERDUE_MS);
    do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    while (this.#waits());
    clearTimeout(overdue);
    notice.remove();
    this.#waiting = undefined;
    if (this.isConnected) this.requestUpdate();
  }

  /** Looks less and less often, and only briefly where nothing speaks of React. */
  #watchForLaterRoot(delay: number): void {
    if (!this.isConnected || this.#findProps() || delay > (this.#isReactPage ? 60_000 : 500)) return;
    setTimeout(() => this.#watchForLaterRoot(delay * 1.25), delay);
  }

  #takeProps(props: Props, before?: Props): void {
    for (const name in { ...before, ...props }) {
      const value = props[name];
      const old = before?.[name];
      if (value === old) continue;

      // As React 19 does it, so that a listener which it has added too is there once.
      const [, type, capture] = LISTENER.exec(name) ?? [];
      if (type && typeof old === 'function') this.removeEventListener(type, old as EventListener, !!capture);
      if (type && typeof value === 'function') this.addEventListener(type, value as EventListener, !!capture);

      const [property] = this.#declared.find(([key, { attribute }]) => name === key || name === attribute) ?? [];
      const isAttribute = typeof value === 'string' && name === name.toLowerCase();
      if (!property || isAttribute) continue;
      // What the host has since set through a ref stands.
      const current: unknown = Reflect.get(this, property);
      if (before || !current || current === this.getAttribute(name)) Reflect.set(this, property, value);
    }
  }

  /** A server may write the prop `userId` as `userid`, or an object as text, which must then get its error. */
  #takeLowerCaseAttributes(): void {
    for (const [name, { attribute }] of this.#declared) {
      const text = this.getAttribute(name);
      if (text === null || Reflect.get(this, name)) continue;
      if (typeof attribute === 'string') this.attributeChangedCallback(attribute, null, text);
      else if (text.includes('[object ')) Reflect.set(this, name, text);
    }
  }
}
