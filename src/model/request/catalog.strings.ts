import { localizerFor } from '../localized-text.js';

export const strings = {
  catalogBlank: 'The script that holds the catalog is blank. Write JSON in it, or remove it.',
  catalogTwice: 'The catalog is given in more than one script. Join them into one.',
  catalogWrapped: '{field} is in the wrong place. A catalog has tool names at its top: {"pay": {"blocked": true}}.',
  catalogLooseRule: '{field} is in the wrong place. A rule goes right under a tool’s name: {"pay": {"blocked": true}}.',
  catalogMisspelt: '{field} is not a rule. Did you mean "{word}"?',
};

export const localized = localizerFor(strings);
