import { chunk, loaded } from './elements/shared/chunk.js';
import { define } from './elements/shared/define.js';
import * as ownRequest from './elements/tool-confirmation/standalone-card-state.js';
import * as presenter from './elements/tool-confirmation/presenter.js';
import { cardExtras } from './elements/tool-confirmation/card-extras.js';
import { cardParts } from './elements/tool-confirmation/card-parts.js';
import { ToolConfirmation } from './elements/tool-confirmation/tool-confirmation.js';

cardParts.presenter = loaded(presenter);
cardParts.ownRequest = loaded(ownRequest);
cardExtras.editing ??= chunk(() => import('./elements/tool-confirmation/editing.js'));
cardExtras.inChat ??= chunk(() => import('./elements/tool-confirmation/in-chat.js'));
define('tool-confirmation', ToolConfirmation);

export { ToolCancelEvent, ToolConfirmEvent } from './elements/tool-confirmation/events.js';
export type * from './public-types.js';
export { ToolConfirmation };
