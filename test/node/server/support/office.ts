import { randomUUID } from 'node:crypto';
import { isFinal } from '../../../../src/model/request/status.js';
import { historian, pay, until } from '../../assistant/support/fixtures.js';
import { confirm, identify, over500, verdictOn } from './approvers.js';
import { bank, textOf, type BankOptions } from './bank.js';
import { say } from './wire.js';

/** A bank where more than 500 needs a manager, and one person's conversation in it. The model is scripted. */
export function office({ tool, assistant, user = `ann-${randomUUID()}`, ...options }: BankOptions & { user?: string }) {
  const made = bank({
    identify,
    tool: { approval: over500, ...tool },
    assistant: { provider: historian, ...assistant },
    ...options,
  });
  const threadId = randomUUID();
  const records = () => made.ledger.listCalls({ user, conversationId: threadId });
  const self = {
    ...made,
    user,
    threadId,
    records,
    record: async (index = 0) => (await records())[index]!,
    propose: (text = pay(900)) => made.run(say(threadId, text), user),
    confirm: (interrupts, payload?) => made.run(confirm(threadId, interrupts, payload), user),
    /** Proposes calls, and confirms them. */
    ask: async (text?: string) => self.confirm((await self.propose(text)).interrupts),
    decide: async (approver = 'manager-dana', approved = true, reason?: string, index = 0) =>
      made.send(await verdictOn(await self.record(index), approver, approved, reason), approver, 'approval'),
    withdraw: async (as = user) => made.send({ threadId, withdraw: (await self.record()).id }, as),
    /** The record, once its call has ended. */
    async ended(index = 0) {
      await until(async () => isFinal(await self.record(index)));
      return self.record(index);
    },
    /** What the model hears of the calls so far. */
    heard: async () => textOf(await self.propose('And now?')),
  };
  return self;
}
