export { renderAnswer } from './answer.js';
export { answerStyles as styles } from './answer.styles.js';
export { renderProviders } from './providers.js';
export { noticeOf } from './reading.js';
export { renderContext } from './selection.js';
