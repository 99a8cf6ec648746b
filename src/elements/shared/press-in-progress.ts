/** After a tap's `pointerup`, its click comes in a later task. */
const CLICK_DELAY_MS = 100;
/** A native menu can swallow the release. */
const LONGEST_PRESS_MS = 5000;

let press: Promise<void> | undefined;
let endPress: (() => void) | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
const presses = new WeakMap<EventTarget, Promise<void> | undefined>();

function release(): void {
  clearTimeout(timer);
  removeEventListener('pointermove', onMove, true);
  press = undefined;
  endPress?.();
}

function releaseAfter(ms: number): void {
  clearTimeout(timer);
  if (press) timer = setTimeout(release, ms);
}

function onDown({ button }: MouseEvent): void {
  if (button) return;
  press ??= new Promise((resolve) => (endPress = resolve));
  releaseAfter(LONGEST_PRESS_MS);
  addEventListener('pointermove', onMove, true);
}

function onMove({ buttons }: PointerEvent): void {
  if (!buttons) release();
}

function onUp(): void {
  releaseAfter(CLICK_DELAY_MS);
}

function involve({ type, target, currentTarget }: Event): void {
  // A card's field may lose its message to a press anywhere on the page.
  if (type !== 'blur' || (target as Element).matches('.card *')) presses.set(currentTarget!, press);
}

/** Takes note of the presses that concern a shadow root. A tap moves focus only at its late `mousedown`. */
export function watchPresses(root: EventTarget): void {
  for (const type of ['pointerdown', 'mousedown'] as const) window.addEventListener(type, onDown, true);
  for (const type of ['pointerup', 'mouseup', 'pointercancel', 'contextmenu'])
    window.addEventListener(type, onUp, true);
  for (const type of ['click', 'keydown', 'input']) window.addEventListener(type, release, true);
  for (const type of ['pointerdown', 'mousedown', 'blur']) root.addEventListener(type, involve, true);
}

/** The end of the press that now concerns a shadow root, if there is one. What moves before then loses the click. */
export function endOfPress(root: EventTarget): Promise<void> | undefined {
  return presses.get(root) === press ? press : undefined;
}
