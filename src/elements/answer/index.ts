export { renderAnswer } from './answer.js';
export { answerStyles as styles } from './answer.styles.js';
export { ProviderList } from './providers.js';
export { notificationOf } from './reading.js';
export { renderContext } from './selection.js';
