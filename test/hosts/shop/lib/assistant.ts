import { aiSdkProvider } from 'tool-confirmation/ai-sdk';
import { createAssistant, defineTool, ToolError } from 'tool-confirmation/core';
import * as z from 'zod';
import { model } from './model';
import { staff } from './session';
import { orders, refund, refundInput } from './store';

const getOrder = defineTool({
  name: 'get_order',
  title: 'Look up order {id}',
  description: 'Gives an order.',
  input: z.object({ id: z.string() }),
  handler({ id }) {
    const order = orders.find((each) => each.id === id);
    if (!order) throw new ToolError(`There is no order ${id}.`);
    return order;
  },
});

const refundOrder = defineTool({
  name: 'refund',
  title: 'Refund {amount}',
  description: 'Refunds an order to a customer.',
  input: refundInput,
  formats: { amount: { currency: 'EUR' } },
  editable: ['customer', 'amount'],
  suggestConfirmation: true,
  permission: (_input, call) => (call.roles.includes('support') ? 'ask' : 'deny'),
  handler: (input, call) => refund(input, call.user),
  render: { result: () => 'The refund is on its way.' },
});

export const assistant = createAssistant({
  tools: [getOrder, refundOrder],
  provider: aiSdkProvider({
    model,
    instructions: ({ user }) => `You help ${staff.find(({ id }) => id === user)?.name} with the shop's orders.`,
  }),
  exposeErrors: false,
});
