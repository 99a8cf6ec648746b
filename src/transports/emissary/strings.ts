import { localizerFor } from '../../model/localized-text.js';

export const strings = {
  emissaryRefused: '{detail}',
  emissaryUnavailable: '{detail}. Available tools: {tools}.',
  emissaryToolNames: 'The assistant asked for confirmation, but its tools are not a list of distinct names.',
};

export const localized = localizerFor(strings);
