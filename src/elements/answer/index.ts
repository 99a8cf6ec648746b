export { renderAnswer } from './answer.js';
export { answerStyles as styles } from './answer.styles.js';
export { ProviderList } from './providers.js';
export { notificationOf, textOfAnswer } from './reading.js';
export { renderContext } from './selection.js';
