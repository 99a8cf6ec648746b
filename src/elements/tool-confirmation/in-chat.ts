// What only a chat's cards show: the ways on from a receipt, and the line of a call that needed no decision.
export { offerOf, renderOffer } from './offers.js';
export { renderUngatedLine } from './ungated-row.js';
export { ungatedRowStyles as styles } from './ungated-row.styles.js';
