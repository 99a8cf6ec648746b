import { fixture } from '@open-wc/testing';
import { scriptedTransport } from '../../support/scripted-transport.js';
import { deepAll, record, settled, until } from './widget.js';

export const say = (text, id = 't') => ({ type: 'text-end', id, text });
export const ask = (request) => ({ type: 'request', request });
export const succeed = ({ decisions }) =>
  decisions
    .filter(({ approved }) => approved)
    .map(({ key }) => ({ type: 'outcome', key, status: 'succeeded', text: `Ran ${key}` }));

/** A promise that the test resolves, to hold a turn at one point. */
export function gate() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open });
}

/** A host's own transport, with a scripted model. */
export function scripted({ send = () => [], decide = succeed, capabilities = { edits: true, reasons: true } } = {}) {
  return scriptedTransport({ send, decide, capabilities });
}

const EVENTS = ['confirm', 'cancel', 'assistant-message', 'assistant-pending', 'assistant-status', 'assistant-error'];

export async function mountChat(script = {}, markup = '') {
  const [, attributes, children] = markup.match(/^([^<]*)(.*)$/s);
  const chat = await fixture(`<assistant-chat persist="none" ${attributes}>${children}</assistant-chat>`);
  const transport = (chat.transport = scripted(script));
  const heard = record(chat, ...EVENTS);
  await settled(chat);
  return { chat, transport, heard };
}

/** Waits until no turn is running, and the chat is drawn. */
export async function idle(chat) {
  await settled(chat);
  await until(() => deepAll(chat, '[data-turn="idle"]').length, 'The turn did not end');
  await settled(chat);
}

/** A chat in which a request is pending. */
export async function chatAsking(request, script = {}, markup = '') {
  const mounted = await mountChat({ send: () => [ask(request)], ...script }, markup);
  await mounted.chat.send('Please do it');
  await idle(mounted.chat);
  return mounted;
}
