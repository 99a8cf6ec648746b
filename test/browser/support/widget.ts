import { expect, fixture, waitUntil } from '@open-wc/testing';
import '../../../src/index.js';

/** Every element that matches, through open shadow roots. */
export function deepAll(root, selector) {
  return [root, ...root.querySelectorAll('*')].flatMap((element) => [
    ...(element !== root && element.matches(selector) ? [element] : []),
    ...(element.shadowRoot ? deepAll(element.shadowRoot, selector) : []),
  ]);
}

export const allById = (root, id) => deepAll(root, `[data-testid="${CSS.escape(id)}"]`);
export const byId = (root, id) => allById(root, id).at(-1);
export const statusOf = (root, key) => byId(root, `call-${key}`)?.dataset.status;

/** The text that a person sees, with white space collapsed. */
export function textOf(node) {
  const read = (item) => {
    if (item.nodeType === Node.TEXT_NODE) return item.data;
    if (['style', 'script'].includes(item.localName) || item.classList?.contains('offscreen')) return '';
    const inner = [...(item.shadowRoot?.childNodes ?? []), ...item.childNodes].map(read).join('');
    return ['dt', 'dd', 'li', 'p', 'div'].includes(item.localName) ? ` ${inner} ` : inner;
  };
  return read(node).replace(/\s+/g, ' ').trim();
}

/** The button with this text or label. */
export function button(root, name) {
  return deepAll(root, 'button').findLast((item) => (item.getAttribute('aria-label') ?? textOf(item)) === name);
}

/** Waits for something, and gives it. */
export async function until(find, message = String(find)) {
  await waitUntil(find, message, { timeout: 20_000, interval: 10 });
  return find();
}

/** Waits until the element and the cards in it have been drawn. */
export async function settled(element) {
  await element.updateComplete;
  await Promise.all(deepAll(element, 'tool-confirmation').map((card) => card.updateComplete));
}

export function focused(root = document) {
  const active = root.activeElement;
  return active?.shadowRoot?.activeElement ? focused(active.shadowRoot) : active;
}

/** Collects the details of an element's events, by name. */
export function record(element, ...names) {
  const heard = Object.fromEntries(names.map((name) => [name, []]));
  for (const name of names) element.addEventListener(name, (event) => heard[name].push(event.detail));
  return heard;
}

/** A card that stands alone, with the details of its `confirm` and `cancel` events. */
export async function mountCard(request, properties = {}) {
  const card = Object.assign(await fixture('<tool-confirmation></tool-confirmation>'), { request, ...properties });
  const heard = record(card, 'confirm', 'cancel');
  await card.updateComplete;
  return { card, confirms: heard.confirm, cancels: heard.cancel };
}

/** Waits until Confirm is enabled, and gives it. */
export function armed(root) {
  return until(
    () => byId(root, 'confirm-tools')?.disabled === false && byId(root, 'confirm-tools'),
    'Confirm stayed disabled',
  );
}

/** Runs axe once every Confirm has faded in, since a colour on its way has less contrast. */
export async function expectAccessible(root) {
  await armed(root);
  await until(() => allById(root, 'confirm-tools').every(({ disabled }) => !disabled), 'A Confirm stayed disabled');
  for (const animation of deepAll(root, '*').flatMap((element) => element.getAnimations()))
    if (animation instanceof CSSTransition) animation.finish();
  await expect(root).to.be.accessible();
}

export async function click(root, id) {
  (await (id === 'confirm-tools' ? armed(root) : until(() => byId(root, id), `There is no ${id}`))).click();
  await settled(root);
}

/** Puts text in a field as typing would. */
export function fill(field, text) {
  field.value = text;
  field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
}
