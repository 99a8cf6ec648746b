import type { ChatAction } from '../../conversation/state/chat-state.js';
import { textOfError } from '../../model/user-facing-error.js';
import { reviewCatalog, reviewRequest } from '../../validation/review/index.js';
import { childCatalog, readInput } from './json-input.js';

interface Told {
  source?: unknown;
  catalog?: unknown;
  messages: Set<string>;
}

const toldOf = new WeakMap<Element, Told>();

/** Names on the console, once each, the mistakes in a chat's catalog and in the request that an action brings. */
export function warnOfMistakes(chat: Element & { catalog?: unknown }, action?: ChatAction): void {
  const told = toldOf.get(chat) ?? { messages: new Set() };
  toldOf.set(chat, told);
  const warn = ({ message }: { message: string }): void => {
    if (!told.messages.has(message)) console.warn(`[assistant-chat] ${message}`);
    told.messages.add(message);
  };

  const source = chat.catalog || childCatalog(chat);
  if (source !== told.source) {
    told.source = source;
    told.catalog = undefined;
    try {
      told.catalog = readInput(source, 'catalog');
      reviewCatalog(told.catalog).forEach(warn);
    } catch (error) {
      warn(textOfError(error));
    }
  }
  if (action?.type === 'event' && action.event.type === 'request') {
    reviewRequest(action.event.request, told.catalog).forEach(warn);
  }
}
