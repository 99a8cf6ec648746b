import type { ReactiveElement } from 'lit';
import type { Chunk, LazyModule } from './render-context.js';

/** Those that have a failed part. Each card of a chat has its own, and nobody should have to retry them one by one. */
const failing = new Set<LazyModules>();

/** Loads the parts that one element needs on demand, and adds their styles to its shadow root. */
export class LazyModules {
  /** Settles when each part asked for so far has loaded or failed. */
  loading?: Promise<unknown>;

  readonly #states = new Map<Chunk<object>, 'loading' | 'failed' | 'adopted'>();
  readonly #host: Pick<ReactiveElement, 'renderRoot'>;
  readonly #onChange: () => void;

  /** `onChange` is called when a part has loaded or failed, or may be tried again. */
  constructor(host: Pick<ReactiveElement, 'renderRoot'>, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
  }

  get failed(): Chunk<object>[] {
    return [...this.#states.keys()].filter((chunk) => this.#states.get(chunk) === 'failed');
  }

  /** The module if it has loaded. The first call starts to load it. */
  use<Module extends object>(chunk: Chunk<Module>): Module | undefined {
    const { module } = chunk;
    const state = this.#states.get(chunk);
    if (module && state !== 'adopted') {
      this.#states.set(chunk, 'adopted');
      // Another element has fetched it, and the update that finds this out may draw only some of what needs it.
      if (state === 'failed') queueMicrotask(this.#onChange);
      const sheet = (module as LazyModule).styles?.styleSheet;
      const root = this.#host.renderRoot as ShadowRoot;
      if (sheet) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    } else if (!state) {
      this.#states.set(chunk, 'loading');
      const loaded = chunk
        .load()
        .catch(() => {
          this.#states.set(chunk, 'failed');
          failing.add(this);
        })
        .then(this.#onChange);
      this.loading = Promise.all([this.loading, loaded]);
    }
    return module;
  }

  /** Lets the next `use` of each failed part fetch it again, in every element of the page. */
  retry(): void {
    for (const modules of failing.add(this)) {
      failing.delete(modules);
      for (const chunk of modules.failed) modules.#states.delete(chunk);
      modules.#onChange();
    }
  }
}
