import type { CardState } from '../../conversation/state/card-state.js';
import { detailOf } from '../../conversation/state/decision-detail.js';
import { copyJson } from '../../model/json/to-json.js';
import { ToolCancelEvent, ToolConfirmEvent } from './events.js';

/** The event that tells the host of a decided card. */
export function decisionEvent(confirmation: CardState): Event {
  const detail = copyJson(detailOf(confirmation), true);
  return detail.cause ? new ToolCancelEvent(detail) : new ToolConfirmEvent(detail);
}
