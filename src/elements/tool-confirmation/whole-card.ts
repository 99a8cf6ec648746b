import { loaded } from '../shared/chunk.js';
import { cardExtras } from './card-extras.js';
import * as editing from './editing.js';
import * as inChat from './in-chat.js';
import * as presenter from './presenter.js';

/** The presenter with its extras in place. A receipt in a chat or an inbox must be whole with no further fetch. */
export function wholeCard(): typeof presenter {
  cardExtras.editing = loaded(editing);
  cardExtras.inChat = loaded(inChat);
  return presenter;
}
