// What a person can see. A test tool scrolls to whatever it clicks, and so never notices what is out of view.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';

const PATIENCE_MS = 10_000;
const WAITING_CARD = '[part=card]:has([data-testid=confirm-tools])';

/** Runs in the page. It names no inner function, since tsx would wrap that in a helper that the page lacks. */
async function obstacleTo(element: Element): Promise<string | undefined> {
  const { intersectionRect: shown, boundingClientRect: whole } = await new Promise<IntersectionObserverEntry>(
    (resolve) => {
      new IntersectionObserver(([entry], observer) => {
        observer.disconnect();
        resolve(entry!);
      }).observe(element);
    },
  );
  const isDrawn = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  if (!isDrawn || whole.width < 2 || whole.height < 2) return 'not drawn';
  if (whole.width - shown.width > 1 || whole.height - shown.height > 1) return 'out of view';

  const root = element.getRootNode() as Document | ShadowRoot;
  for (const { left, top, width, height } of element.getClientRects()) {
    if (width < 2) continue;
    // The points stay clear of rounded corners.
    for (const across of [0.2, 0.5, 0.8]) {
      for (const down of [0.15, 0.5, 0.85]) {
        const hit = root.elementFromPoint(left + width * across, top + height * down);
        if (!element.contains(hit)) return `covered by ${hit?.cloneNode().outerHTML}`;
      }
    }
  }
  return undefined;
}

/** Why a person cannot see all of an element now, or nothing if they can. It scrolls nothing. */
export async function whyUnseen(locator: Locator): Promise<string | undefined> {
  return (await locator.count()) ? locator.evaluate(obstacleTo) : 'not there';
}

export async function isSeen(locator: Locator): Promise<boolean> {
  return !(await whyUnseen(locator));
}

/** Waits until `findFault` finds none, and fails with the last one otherwise. */
export async function eventually(findFault: () => Promise<string | undefined>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let fault; (fault = await findFault()); await sleep(50)) assert.ok(Date.now() < deadline, fault);
}

/** Waits until a person can see each of these elements, with no scrolling. */
export async function see(...locators: Locator[]): Promise<void> {
  for (const locator of locators) {
    await locator.waitFor({ state: 'attached' });
    await eventually(async () => {
      const why = await whyUnseen(locator);
      return why && `${locator} is ${why}`;
    });
  }
}

/** The middle of an element that a person can see. */
export async function pointAt(locator: Locator): Promise<[x: number, y: number]> {
  await see(locator);
  const { x, y, width, height } = (await locator.boundingBox())!;
  return [x + width / 2, y + height / 2];
}

/** Clicks an element where it is, and fails if a person could not see it there. */
export async function press(locator: Locator): Promise<void> {
  await see(locator);
  await locator.click();
}

/** The waiting card's ticked calls that are named nowhere on screen, or nothing. A count stands for the later ones. */
export async function unnamedCalls(scope: Page | Locator): Promise<string | undefined> {
  const card = scope.locator(WAITING_CARD);
  const titles = await card.locator('[part=call] h2, [part=call] .title :checked + *').all();
  const strip = card.locator('[part=footer] .names');
  const named = (await isSeen(strip)) ? await strip.innerText() : '';
  const unnamed = [];
  for (const title of titles) {
    const text = (await title.innerText()).trim();
    if (!named.includes(text) && !(await isSeen(title))) unnamed.push(text);
  }
  const counted = Number(named.match(/\+(\d+)\D*$/)?.[1] ?? 0);
  return unnamed.length > counted ? `Not named on screen: ${unnamed.join(', ')}` : undefined;
}

/** Waits until the waiting card is in view from its top, with its buttons and the names of its ticked calls. */
export async function seeCard(scope: Page | Locator): Promise<void> {
  const card = scope.locator(WAITING_CARD);
  await see(card.locator('h2').first(), card.getByTestId('cancel-tools'), card.getByTestId('confirm-tools'));
  await eventually(() => unnamedCalls(scope));
}

/** Presses Confirm as a person would: once they see it, and see what it confirms. */
export async function confirm(scope: Page | Locator): Promise<void> {
  const button = scope.locator('[data-testid=confirm-tools]:enabled');
  await see(button);
  await eventually(() => unnamedCalls(scope));
  await button.click();
}

export function decline(scope: Page | Locator): Promise<void> {
  return press(scope.getByTestId('cancel-tools'));
}
