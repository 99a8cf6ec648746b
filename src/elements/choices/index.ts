export { CardChoices } from './card-choices.js';
export { choicesStyles as styles } from './choices.styles.js';
export { labelsOf } from './labels.js';
