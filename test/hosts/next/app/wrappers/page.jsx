'use client';
import { AssistantChat, ToolConfirmation } from 'tool-confirmation/react';

const request = { id: 'refund-1', tools: [{ name: 'refund', config: { amount: 25 } }] };

export default function Wrappers() {
  return (
    <>
      <ToolConfirmation id="alone" request={request} />
      <p id="below-card">Below the card</p>
      <AssistantChat endpoint="/agent" catalog={{ refund: { blocked: true } }} headers='{"X-Token": "token-0"}'>
        <span slot="heading">Help</span>
      </AssistantChat>
      <p>Below the chat</p>
    </>
  );
}
