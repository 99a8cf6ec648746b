import type { Catalog, ConfirmationRequest, DecisionDetail, Outcome } from 'tool-confirmation';

export const catalog: Catalog = { transfer_funds: { title: 'Pay a friend' } };

export const request: ConfirmationRequest = { id: 'refund-1', tools: [{ name: 'refund', config: { amount: 25 } }] };

export function outcomesOf({ requestId, tools, configsJson }: DecisionDetail): Outcome[] {
  return tools.map((key) => ({ requestId, key, status: 'succeeded', text: `Ran ${configsJson}` }));
}
