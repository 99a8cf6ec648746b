import type { Json } from '../json/json.js';
import type { LocalizedText } from '../localized-text.js';

/** A fact that an answer can cite. */
export interface Evidence {
  /** Unique in its answer. */
  id: string;
  /** The text of its chip. */
  label: string;
  value?: Json;
  /** Where the page shows it, in the host's own terms. With a target, its chip fires `assistant-navigate`. */
  target?: Json;
  /** The revision of what it was read from. */
  revision?: string;
  /** `summary` says that the details behind it were not read. */
  coverage?: 'full' | 'summary';
}

/** One statement of an answer. */
export interface Section {
  kind: 'observation' | 'interpretation' | 'hypothesis' | 'missing';
  text: string;
  /** The ids of the evidence that it rests on. */
  cites?: string[];
}

/** An answer about what the person had selected. */
export interface Answer {
  /** @internal The sentences of ours that stand in its sections, so that they can be translated. */
  notes?: LocalizedText[];
  /** The copy of `pageContext` that the question was sent with. */
  context: Json;
  sections: Section[];
  evidence: Evidence[];
}

/** An entry of the provider list. */
export interface ProviderStatus {
  name: string;
  /** False where it is not configured. The first that is available answers. */
  available: boolean;
}

/** An answer's statements as plain text. */
export function answerText({ sections }: Answer): string {
  return sections.map(({ text }) => text).join('\n');
}
