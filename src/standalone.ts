import { define } from './elements/shared/define.js';
import { ToolConfirmation } from './elements/tool-confirmation/tool-confirmation.js';

define('tool-confirmation', ToolConfirmation);

export { ToolCancelEvent, ToolConfirmEvent } from './elements/tool-confirmation/events.js';
export type * from './public-types.js';
export { ToolConfirmation };
