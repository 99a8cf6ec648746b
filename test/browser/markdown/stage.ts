import { fixture } from '@open-wc/testing';
import { render, type CSSResult } from 'lit';
import { themeStyles } from '../../../src/elements/shared/theme.styles.js';
import type { LazyModule, RenderContext } from '../../../src/elements/shared/render-context.js';
import { fill } from '../../../src/model/localized-text.js';

/** A themed shadow root with a {@link RenderContext}, in which a template can be drawn without an element around it. */
export interface Stage {
  root: HTMLElement;
  view: RenderContext;
  /** Draws at once, and resolves when the chunks that the template asked for are drawn too. */
  show(template: () => unknown): Promise<void>;
  all(selector: string): HTMLElement[];
  /** The text of each match, with white space folded. */
  texts(selector: string): string[];
}

export async function stage(styles: CSSResult, settings: Partial<RenderContext> = {}): Promise<Stage> {
  const shadow = (await fixture('<div></div>')).attachShadow({ mode: 'open' });
  const root = shadow.appendChild(Object.assign(document.createElement('div'), { className: 'root' }));
  const adopt = (sheet?: CSSResult): unknown => sheet && shadow.adoptedStyleSheets.push(sheet.styleSheet!);
  [themeStyles, styles].forEach(adopt);

  const loaded = new Set<unknown>();
  const loading: Promise<unknown>[] = [];
  const view: RenderContext = {
    locale: 'en-US',
    imageOrigins: [],
    translate: (table, code, values) => fill(table[code], values),
    renderText: (note) => note.message,
    translateIn: (text) => text,
    use(chunk) {
      if (loaded.has(chunk)) return chunk.module;
      loading.push(chunk.load().then((module: LazyModule) => (adopt(module.styles), loaded.add(chunk))));
    },
    requestUpdate() {},
    ...settings,
  };
  const all = (selector: string): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(selector)];
  return {
    root,
    view,
    all,
    texts: (selector) => all(selector).map((node) => node.textContent.replace(/\s+/g, ' ').trim()),
    async show(template) {
      render(template(), root);
      if (!loading.length) return;
      await Promise.all(loading.splice(0));
      render(template(), root);
    },
  };
}
