import type { DecisionDetail } from '../../model/request/decision.js';
import type { LinkDetail } from '../shared/links.js';

/** The user confirmed at least one call. */
export class ToolConfirmEvent extends CustomEvent<DecisionDetail> {
  constructor(detail: DecisionDetail) {
    super('confirm', { detail, bubbles: true, composed: true });
  }
}

/** Nothing was approved. `detail.cause` says why. */
export class ToolCancelEvent extends CustomEvent<DecisionDetail> {
  constructor(detail: DecisionDetail) {
    super('cancel', { detail, bubbles: true, composed: true });
  }
}

/** The events that tell of a decision, by name. */
export interface DecisionEventMap {
  confirm: ToolConfirmEvent;
  cancel: ToolCancelEvent;
}

/** The events of `<tool-confirmation>`, by name. */
export interface CardEventMap extends DecisionEventMap {
  'assistant-link': CustomEvent<LinkDetail>;
}
