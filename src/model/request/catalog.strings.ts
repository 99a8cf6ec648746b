import { localizerFor } from '../localized-text.js';

export const strings = {
  catalogWrapped: '{field} is in the wrong place. A catalog has tool names at its top: {"pay": {"blocked": true}}.',
  catalogLooseRule: '{field} is in the wrong place. A rule goes right under a tool’s name: {"pay": {"blocked": true}}.',
  catalogMisspelt: '{field} is not a rule. Did you mean "{word}"?',
};

export const localized = localizerFor(strings);
