/** Not every browser counts taps, so two that are this close in time and place make a double one. */
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;

const CONTROLS = 'button, [role=button], a, input, label, summary';
/** These only change what is shown or ticked, and a person may well press one twice. */
const REPEATABLE = 'input, label, summary, [aria-expanded], .form';

let last: { x: number; y: number; at: number; target: WeakRef<EventTarget> } | undefined;
let isSecondTap = false;
let isSameTarget = false;

function onPointerUp(event: PointerEvent): void {
  const { pointerType, clientX: x, clientY: y, timeStamp: at } = event;
  const target = event.composedPath()[0]!;
  const isClose = !!last && at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX;
  isSecondTap = isClose && (pointerType === 'touch' || pointerType === 'pen');
  isSameTarget = last?.target.deref() === target;
  last = { x, y, at, target: new WeakRef(target) };
}

/** A key or a script clicks with a `detail` of 0. */
function isSecondClick({ detail }: MouseEvent): boolean {
  return detail > 1 || (detail === 1 && isSecondTap);
}

function dropSecondClick(event: Event): void {
  const isOn = (selector: string): boolean =>
    event.composedPath().some((node) => (node as Element).matches?.(selector));
  if (!isSecondClick(event as MouseEvent) || !isOn(CONTROLS) || (isSameTarget && isOn(REPEATABLE))) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * The second click of a double click was aimed at what was there before, so it presses nothing in a shadow root
 * or its slots. The first may have been anywhere on the page.
 */
export function ignoreSecondClicks(root: EventTarget): void {
  window.addEventListener('pointerup', onPointerUp, true);
  root.addEventListener('click', dropSecondClick, true);
}
