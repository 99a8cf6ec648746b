import { LitElement, type PropertyDeclaration } from 'lit';
import { awaitsHydration, watchProps, type Props } from './react-internals.js';

const POLL_MS = 25;
const WARN_AFTER_POLLS = 400;
const LATE_POLL_MS = 500;

/** React 19's name for a listener to one of our events. */
const LISTENER = /^on(confirm|cancel|assistant-.+?)(Capture)?$/;

/**
 * An element whose settings outlast server rendering. HTML has no place for an object or a function, and React sets
 * neither when it hydrates, so a blocked tool would run. This draws and sends nothing until it has taken them itself.
 */
export class HydratedElement extends LitElement {
  /** @internal The page is React's, so HTML from a server waits even before `hydrateRoot` is called. */
  static expectsReact = false;

  /** @internal While the element waits for React, this settles when it has its props. */
  protected hydration?: Promise<void>;

  /** It came as HTML to a page of React's. A script's own element is connected only later. */
  readonly #mayBeReacts = HydratedElement.expectsReact && (this.isConnected || document.readyState === 'loading');
  #hasProps = false;

  constructor() {
    super();
    // A root that is made after the element has drawn gives no sign of it.
    const catchUp = (): unknown => !this.#hasProps && this.#findProps() && this.performUpdate();
    for (const type of ['focusin', 'click']) this.addEventListener(type, catchUp, true);
  }

  protected override shouldUpdate(): boolean {
    this.#findProps();
    if (this.hasUpdated) return true;
    if (this.#waits()) {
      this.hydration ??= this.#wait();
      return false;
    }
    this.#takeLowerCaseAttributes();
    if (this.#mayBeReacts) this.#watchForLaterRoot();
    return true;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    if (this.hydration) await this.hydration;
    return super.getUpdateComplete();
  }

  get #declared(): [string, PropertyDeclaration][] {
    return [...(this.constructor as typeof LitElement).elementProperties] as [string, PropertyDeclaration][];
  }

  #findProps(): boolean {
    return (this.#hasProps ||= watchProps(this, (props, before) => this.#takeProps(props, before)));
  }

  #waits(): boolean {
    return !this.#findProps() && (awaitsHydration(this) ?? this.#mayBeReacts);
  }

  async #wait(): Promise<void> {
    for (let polls = 0; this.#waits(); polls++) {
      if (polls === WARN_AFTER_POLLS) console.warn(`<${this.localName}> is waiting for React to hydrate it.`);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    this.hydration = undefined;
    if (this.isConnected) this.requestUpdate();
  }

  #watchForLaterRoot(): void {
    if (this.isConnected && !this.#findProps()) setTimeout(() => this.#watchForLaterRoot(), LATE_POLL_MS);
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
