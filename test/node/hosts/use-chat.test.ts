import assert from 'node:assert/strict';
import { beforeEach, describe, it } from 'node:test';
import { answerTo, closePassedOver, keepAnswer, sendAnswers } from '../../../src/hosts/use-chat/answers.js';
import { reportOn } from '../../../src/hosts/use-chat/report.js';
import { memoryStorage } from '../conversation/support.js';

const asking = (id: string) => ({
  type: 'tool-refund',
  toolCallId: id,
  state: 'approval-requested',
  input: { amount: 120 },
  approval: { id: `approval-${id}` },
});

/** What `useChat` gives for stored messages. A request ends when `reply` does, and brings no result. */
function chatWith(id: string, parts: object[], reply = Promise.resolve()) {
  const chat = {
    id,
    status: 'ready',
    messages: [{ id: 'm', parts: structuredClone(parts) }],
    requests: 0,
    setMessages: (update) => void (chat.messages = update(chat.messages)),
    sendMessage: () => (chat.requests++, reply),
  };
  return chat;
}

const answer = (chat, index: number, approved: boolean) =>
  keepAnswer(chat, chat.messages[0], chat.messages[0].parts[index], { approved });
const statuses = (chat) =>
  chat.messages[0].parts.map((part) => reportOn(part, { isLatest: true, isBusy: false })?.status);

describe('An older copy of the messages of a useChat page', () => {
  const stored = [asking('a'), asking('b')];
  beforeEach(() => Object.defineProperty(globalThis, 'localStorage', { value: memoryStorage(), configurable: true }));

  it('sends nothing that an earlier page or another tab has sent, whatever is answered here', async () => {
    // Each page's chat has an id of its own, so they share only the storage.
    const [earlier, reloaded, otherTab] = ['earlier', 'reloaded', 'other tab'].map((id) => chatWith(id, stored));
    for (const index of [0, 1]) answer(otherTab, index, true);
    answer(earlier, 0, true);
    answer(earlier, 1, false);
    await sendAnswers(earlier);
    for (const chat of [reloaded, otherTab]) {
      await sendAnswers(chat);
      assert.deepEqual([chat.requests, statuses(chat)], [0, ['unknown', 'declined']]);
    }
  });

  it('is told from a new call whose backend gives the same ids in every chat', async () => {
    const [first, second, firstAgain] = ['first', 'second', 'first'].map((question, page) => {
      const chat = chatWith(`page ${page}`, [asking('call_0')]);
      chat.messages.unshift({ id: question, parts: [] });
      return chat;
    });
    for (const chat of [first, second, firstAgain]) {
      keepAnswer(chat, chat.messages[1], chat.messages[1].parts[0], { approved: true });
      await sendAnswers(chat);
    }
    assert.deepEqual([first.requests, second.requests, firstAgain.requests], [1, 1, 0]);
  });

  it('still sends where storage is blocked', async () => {
    Object.defineProperty(globalThis, 'localStorage', { get: () => assert.fail('Denied'), configurable: true });
    const chat = chatWith('blocked', [asking('a')]);
    answer(chat, 0, true);
    await sendAnswers(chat);
    assert.equal(chat.requests, 1);
  });

  for (const [when, reply] of [
    ['is still on its way', new Promise<void>(() => {})],
    ['is over', Promise.resolve()],
  ] as const) {
    it(`sends no answer again whose request ${when}`, async () => {
      const left = chatWith(when, stored, reply);
      answer(left, 0, true);
      answer(left, 1, false);
      void sendAnswers(left);
      await new Promise(setImmediate);

      const restored = chatWith(when, stored);
      await sendAnswers(restored);
      assert.deepEqual([left.requests, restored.requests, statuses(restored)], [1, 0, ['unknown', 'declined']]);
    });
  }

  for (const [parts, status] of [
    [[asking('a')], 'unknown'],
    [stored, 'declined'],
  ] as const) {
    it(`shows an approval that was ${parts === stored ? 'never ' : ''}sent as ${status} under a newer message`, async () => {
      const left = chatWith(status, [...parts]);
      answer(left, 0, true);
      await sendAnswers(left);

      const restored = chatWith(status, [...parts]);
      const [message] = restored.messages;
      restored.messages.push({ id: 'newer', parts: [] });
      const known = { answer: answerTo(restored, message, message.parts[0]), isLatest: false, isBusy: false };
      assert.equal(reportOn(message.parts[0], known)?.status, status);
      closePassedOver(restored, message, message.parts[0]);
      assert.deepEqual([restored.requests, statuses(restored)[0]], [0, status]);
    });
  }

  it('sends an answer that only waited for another', async () => {
    const left = chatWith('waited', stored);
    answer(left, 0, true);
    await sendAnswers(left);

    const restored = chatWith('waited', stored);
    answer(restored, 1, true);
    await sendAnswers(restored);
    assert.deepEqual([left.requests, restored.requests], [0, 1]);
  });
});
