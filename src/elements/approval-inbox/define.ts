import { loaded } from '../shared/chunk.js';
import { define } from '../shared/define.js';
import { cardParts } from '../tool-confirmation/card-parts.js';
import { wholeCard } from '../tool-confirmation/whole-card.js';
import { ApprovalInbox } from './approval-inbox.js';
import { InboxCard } from './inbox-card.js';

/** Registers the inbox. Importing this file does nothing, so a bundler can drop it from a page without one. */
export function defineInbox(): void {
  cardParts.presenter = loaded(wholeCard());
  define('approval-inbox-card', InboxCard);
  define('approval-inbox', ApprovalInbox);
}
