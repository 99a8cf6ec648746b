import { cssOf, isDark, isReadable, mix, opposite, painted, readableShade, type Colour } from './colour.js';
import { brandColours, CONTAINERS, lineage } from './surfaces.js';

/** The theme's colours for text and icons that stand directly on a background. */
const INKS = ['--_ink', '--_dim', '--_accent'];
/** These also stand on a tint of their own. */
const TONES = ['--_bad', '--_warn', '--_good'];
const FIRST_STOP = /\b(?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^)]*\)/;

/** An element's own background. A gradient counts as its first colour. */
function layerOf(element: Element): string {
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  return FIRST_STOP.exec(backgroundImage)?.[0] ?? backgroundColor;
}

/** What lies behind an element's text, down to the browser's own canvas. */
function backdropOf(element: Element): Colour {
  const { colorScheme } = getComputedStyle(document.documentElement);
  const prefersDark = matchMedia('(prefers-color-scheme: dark)').matches;
  const isDarkPage = colorScheme.includes('dark') && (prefersDark || !colorScheme.includes('light'));
  return painted(isDarkPage ? '#121212' : '#fff', ...lineage(element).map(layerOf).reverse());
}

/** What a CSS colour comes to inside an element. */
function resolve(element: Element, colour: string): string {
  const probe = element.appendChild(document.createElement('template'));
  probe.style.color = colour;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

const colourOf = (element: Element, variable: string, backdrop: Colour): Colour =>
  painted(cssOf(backdrop), resolve(element, `var(${variable})`));

/** Keeps text and icons readable on the colours that a host has chosen. It changes only what falls short. */
export class ContrastGuard {
  /** The background that each part had when it was checked. */
  #checked = new WeakMap<Element, string>();
  #theme = '';
  readonly #changes = new Map<HTMLElement, string[]>();
  readonly #root: HTMLElement;

  constructor(root: HTMLElement) {
    this.#root = root;
  }

  /** Checks the parts that are new, or all of them if a colour has changed. */
  check(): void {
    if (matchMedia('(forced-colors: active)').matches) return;
    const style = getComputedStyle(this.#root);
    const theme = [brandColours(style), style.color, ...lineage(this.#root).map(layerOf)].join();
    const parts = [...this.#root.querySelectorAll<HTMLElement>(`${CONTAINERS}, [part]`)];
    const isStale = (part: Element): boolean => (this.#checked.get(part) ?? layerOf(part)) !== layerOf(part);
    if (theme !== this.#theme || parts.some(isStale)) this.#undo();
    this.#theme = theme;

    for (const part of this.#changes.keys()) if (!part.isConnected) this.#changes.delete(part);
    for (const part of parts.filter((each) => !this.#checked.has(each))) {
      const backdrop = backdropOf(part);
      if (part.matches(CONTAINERS)) this.#fitPalette(part, backdrop);
      this.#fitText(part, backdrop);
      this.#checked.set(part, layerOf(part));
    }
  }

  #fitPalette(part: HTMLElement, backdrop: Colour): void {
    const layer = layerOf(part);
    const scheme = isDark(backdrop) ? 'dark' : 'light';
    if (resolve(part, 'light-dark(#fff, #000)') !== resolve(part, scheme === 'dark' ? '#000' : '#fff')) {
      this.#set(part, 'color-scheme', scheme);
      this.#set(part, '--_bg', cssOf(backdrop));
    }

    const limit = opposite(backdrop);
    const grounds = [backdrop, ...['--_bg', '--_soft'].map((name) => this.#fitGround(part, name, backdrop))];
    for (const name of [...INKS, ...TONES]) {
      const colour = colourOf(part, name, backdrop);
      const behind = TONES.includes(name) ? [backdrop] : grounds;
      if (isReadable(colour, behind)) continue;
      // The text's own colour goes all the way, so that it stays apart from muted text.
      this.#set(part, name, cssOf(name === '--_ink' ? limit : readableShade(colour, behind)));
    }
    this.#set(part, 'color', 'var(--_ink)');
    // The part's own background may be made of what has just changed.
    if (layerOf(part) !== layer) this.#set(part, 'background-color', layer, 'important');

    const fill = colourOf(part, '--_fill', backdrop);
    if (!isReadable(colourOf(part, '--_on', fill), [fill])) this.#set(part, '--_on', cssOf(opposite(fill)));
  }

  /** Fields, tags and code share their text's colour with what is around them, so their background must suit it. */
  #fitGround(part: HTMLElement, name: string, backdrop: Colour): Colour {
    const ground = colourOf(part, name, backdrop);
    const limit = opposite(backdrop);
    if (isReadable(limit, [ground])) return ground;
    const tint = mix(backdrop, limit, 0.06);
    const suited = isReadable(limit, [tint]) ? tint : backdrop;
    this.#set(part, name, cssOf(suited));
    return suited;
  }

  /** A host may have given a part a background and no colour, or a colour that does not suit it. */
  #fitText(part: HTMLElement, backdrop: Colour): void {
    const colour = painted(cssOf(backdrop), getComputedStyle(part).color);
    if (!isReadable(colour, [backdrop]))
      this.#set(part, 'color', cssOf(readableShade(colour, [backdrop])), 'important');
  }

  #set(part: HTMLElement, property: string, value: string, priority?: string): void {
    part.style.setProperty(property, value, priority);
    this.#changes.set(part, [...(this.#changes.get(part) ?? []), property]);
  }

  #undo(): void {
    for (const [{ style }, properties] of this.#changes) for (const name of properties) style.removeProperty(name);
    this.#changes.clear();
    this.#checked = new WeakMap();
  }
}
