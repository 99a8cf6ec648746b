'use client';
import { AssistantChat } from 'tool-confirmation/react';
import { OrderSummary } from './order-summary';

async function searchCustomers(query: string, { signal }: { signal: AbortSignal }) {
  const response = await fetch(`/api/customers?q=${encodeURIComponent(query)}`, { signal });
  if (!response.ok) throw new Error(`The search failed with status ${response.status}.`);
  return response.json();
}

const catalog = { refund: { choices: { customer: searchCustomers } } };
const renderers = { get_order: OrderSummary };

export function Assistant({ userId }: { userId: string }) {
  return (
    <AssistantChat
      mode="launcher"
      endpoint="/api/agent"
      userId={userId}
      suggestions="Show order A-1042 | Refund that order"
      catalog={catalog}
      renderers={renderers}
    />
  );
}
