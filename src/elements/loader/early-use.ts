// What a page may do with a chat before its class is there. Lit takes over the properties when it upgrades the element.
import { flag } from '../assistant-chat/flag.js';

const METHODS = ['send', 'stop', 'newConversation', 'resetToolConfirmation', 'setValue'];

/** The properties that decide what is drawn, besides `open`. */
const WATCHED = [
  'mode',
  'theme',
  'strings',
  'protocol',
  'endpoint',
  'assistantId',
  'userId',
  'userEmail',
  'tokenUrl',
  'persist',
  'transport',
] as const;

/** A chat that is not yet upgraded. Its settings are as the page gave them, unchecked. */
export type EarlyChat = HTMLElement & Record<(typeof WATCHED)[number], unknown> & { open: boolean };

/** Makes each watched property read as it will on the real element, and calls `onChange` when one is set. */
export function watchProperties(element: HTMLElement, onChange: () => void): EarlyChat {
  for (const name of [...WATCHED, 'open']) {
    const attribute = name.replace(/[A-Z]/, '-$&').toLowerCase();
    const read = (): string | null => element.getAttribute(attribute);
    let given: unknown = Reflect.get(element, name);
    // The property counts only while the attribute stays as it was then: the later of the two has the last word.
    let overridden = given === undefined ? undefined : read();
    Object.defineProperty(element, name, {
      configurable: true,
      get: () => (read() === overridden ? given : name === 'open' ? flag.fromAttribute(read()) : (read() ?? undefined)),
      set: (value: unknown) => {
        given = value;
        overridden = read();
        onChange();
      },
    });
  }
  return element as EarlyChat;
}

/** Gives the element the chat's methods. A call fetches the chat with `load`, and is made once that is there. */
export function queueMethods(element: HTMLElement, load: () => void): void {
  const upgraded = customElements.whenDefined('assistant-chat').then(() => {
    for (const name of METHODS) Reflect.deleteProperty(element, name);
    // One that is out of the page is not upgraded by itself.
    customElements.upgrade(element);
  });
  for (const name of METHODS) {
    Reflect.set(element, name, async (...args: unknown[]) => {
      load();
      await upgraded;
      return (Reflect.get(element, name) as (...args: unknown[]) => unknown).apply(element, args);
    });
  }
}
