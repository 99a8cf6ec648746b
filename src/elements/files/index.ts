export { filesStyles as styles } from './files.styles.js';
export { readFiles } from './reading.js';
export { renderAttached, renderReceived } from './shown-files.js';
export { Tray } from './tray.js';
