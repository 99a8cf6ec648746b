// The parts of a form that a fixed set of texts, numbers, switches and selects does without.
export { adder } from './adders.js';
export { date } from './date.js';
export { group, removeButton } from './groups.js';
export { structureStyles as styles } from './structures.styles.js';
