import { chunk } from '../shared/chunk.js';
import type { Strings } from '../shared/settings.js';
import type { Chunk } from '../shared/render-context.js';

/** The translations, by base language. */
export const languages: Partial<Record<string, Chunk<{ strings: Strings }>>> = {
  ar: chunk(() => import('./ar.js')),
  de: chunk(() => import('./de.js')),
  es: chunk(() => import('./es.js')),
  fr: chunk(() => import('./fr.js')),
  ja: chunk(() => import('./ja.js')),
};
