import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { idle, statusOf } from '../support/browser.js';
import { lookAt } from '../support/devices.js';
import { seeCard } from '../support/sight.js';
import { ask, greet, stage, transfer } from './stage.js';

describe("history on ADK's sessions", () => {
  const { open, expect } = stage('adk');

  it('confirms on one device the card that waits on another, where a late decline shows that it ran', async (test) => {
    const attributes = { history: '', 'user-id': 'ann', 'assistant-id': 'bank_editable' };
    const { page: phone, posts } = await open(test, attributes);
    await ask(phone, 'Transfer $200 to Bob');

    const { page: laptop } = await open(test, attributes);
    await laptop.getByTestId('edit-transfer_funds').click();
    await laptop.getByTestId('field-transfer_funds-recipient').fill('Dana');
    await seeCard(laptop);
    await laptop.getByTestId('confirm-tools').click();
    await expect(laptop, { transfer_funds: 'succeeded' }, [transfer(200, 'Dana')]);

    await phone.getByTestId('cancel-tools').click();
    await statusOf(phone, 'transfer_funds', 'succeeded');
    await idle(phone);
    assert.deepEqual([posts.length, await phone.getByTestId('error').count()], [1, 0]);
    await greet(phone);
    await expect(phone, {}, []);
  });
});

describe("history on LangGraph's threads", () => {
  const { open, expect } = stage('langgraph');

  it('lists, opens and deletes a thread, and shows on both devices that its call ran', async (test) => {
    const attributes = { history: '', 'user-id': 'ann' };
    const { page: laptop } = await open(test, attributes);
    await greet(laptop);
    await idle(laptop);
    const { page: phone } = await open(test, attributes);
    await ask(phone, 'Transfer $200 to Bob');

    await laptop.getByTestId('history-button').click();
    await laptop.locator('.history [data-waiting]').click();
    await statusOf(laptop, 'transfer_funds', 'pending');
    await seeCard(laptop);
    await laptop.getByTestId('confirm-tools').click();
    await expect(laptop, { transfer_funds: 'succeeded' }, [transfer(200, 'Bob')]);
    await lookAt(phone);
    await expect(phone, { transfer_funds: 'succeeded' }, []);

    await phone.getByTestId('history-button').click();
    await phone.getByRole('button', { name: /^Delete.*Hello/ }).click();
    await phone.getByTestId('history-confirm-delete').click();
    await phone.locator('.question').waitFor({ state: 'detached' });
    await laptop.getByTestId('history-button').click();
    await laptop.locator('.history .name').first().waitFor();
    assert.deepEqual(await laptop.locator('.history .name').allInnerTexts(), ['Transfer $200 to Bob']);
  });
});
