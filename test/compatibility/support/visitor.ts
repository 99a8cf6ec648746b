// What a visitor does and sees, by the public test ids alone, so that it holds for the widget of any release.
import { say } from '../../e2e/support/browser.js';

export const statuses = (page) =>
  page.locator('[data-testid^="call-"][data-status]').evaluateAll((rows) => rows.map((row) => row.dataset.status));

/** Waits until the call at this place in the conversation has a status, and the turn has ended. */
export async function settled(page, place: number, status: string) {
  const row = page.locator('[data-testid^="call-"][data-status]').nth(place);
  await row.and(page.locator(`[data-status="${status}"]`)).waitFor();
  await page.getByRole('button', { name: 'Stop', exact: true }).last().waitFor({ state: 'detached' });
}

/** Sends a message that leads to one call, and gives that call's place once it has the status. */
export async function request(page, text: string, status: string) {
  const place = (await statuses(page)).length;
  await say(page, text);
  await settled(page, place, status);
  return place;
}

export async function editAmount(page, amount: number) {
  await page.getByTestId('edit-transfer_funds').click();
  await page.getByTestId('field-transfer_funds-amount').fill(String(amount));
}

export const confirm = (page) => page.getByTestId('confirm-tools').click();
export const decline = (page) => page.getByTestId('cancel-tools').click();

export async function greet(page) {
  await say(page, 'Hello');
  await page.getByText('Hello! I can transfer funds').first().waitFor();
}

/** `chat.receipts`, as JSON has it. */
export const receipts = (page) =>
  page.locator('assistant-chat').evaluate((chat) => JSON.parse(JSON.stringify(chat.receipts)));
