import { loaded } from './elements/shared/chunk.js';
import { define } from './elements/shared/define.js';
import * as ownRequest from './elements/tool-confirmation/standalone-card-state.js';
import * as presenter from './elements/tool-confirmation/presenter.js';
import { cardParts } from './elements/tool-confirmation/card-parts.js';
import { ToolConfirmation } from './elements/tool-confirmation/tool-confirmation.js';

cardParts.presenter = loaded(presenter);
cardParts.ownRequest = loaded(ownRequest);
define('tool-confirmation', ToolConfirmation);

export { ToolCancelEvent, ToolConfirmEvent } from './elements/tool-confirmation/events.js';
export type * from './public-types.js';
export { ToolConfirmation };
