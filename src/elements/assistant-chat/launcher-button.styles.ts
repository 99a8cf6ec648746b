import { unsafeCSS } from 'lit';
import { buttonRules } from './launcher-button.js';

/** This has a file to itself because the build minifies no styles in one that calls `unsafeCSS`. */
export const buttonStyles = unsafeCSS(buttonRules);
