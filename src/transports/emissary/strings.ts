import { notesFrom } from '../../model/localized-text.js';

export const words = {
  emissaryRefused: '{detail}',
  emissaryUnavailable: '{detail}. Available tools: {tools}.',
  emissaryToolNames: 'The assistant asked for confirmation, but its tools are not a list of distinct names.',
};

export const note = notesFrom(words);
