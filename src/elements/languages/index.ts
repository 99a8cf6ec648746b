import { chunk } from '../shared/chunk.js';
import type { Strings } from '../shared/settings.js';
import type { Chunk } from '../shared/render-context.js';

/** The translations, by base language. */
export const languages: Partial<Record<string, Chunk<{ strings: Strings }>>> = {
  ar: chunk(() => import('./ar/index.js')),
  de: chunk(() => import('./de/index.js')),
  es: chunk(() => import('./es/index.js')),
  fr: chunk(() => import('./fr/index.js')),
  ja: chunk(() => import('./ja/index.js')),
};
