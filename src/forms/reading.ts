import type { Json } from '../model/json/json.js';
import type { LocalizedText } from '../model/localized-text.js';

/** What came of reading typed text: a value, with an echo where it may surprise, or why there is none. */
export interface Reading {
  /** With no value and no problem, the key is left out. */
  value?: Json;
  echo?: LocalizedText;
  problem?: LocalizedText;
}
