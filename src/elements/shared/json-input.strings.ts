import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  catalogBlank: 'The script that holds the catalog is blank. Write JSON in it, or remove it.',
  catalogTwice: 'The catalog is given in more than one script. Join them into one.',
};

export const localized = localizerFor(strings);
