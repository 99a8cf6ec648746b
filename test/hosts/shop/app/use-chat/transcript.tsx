'use client';
import type { UseChatHelpers } from '@ai-sdk/react';
import { isToolUIPart, type DynamicToolUIPart, type ToolUIPart, type UIMessage } from 'ai';
import { ToolConfirmation, useToolConfirmation } from 'tool-confirmation/react';

type Chat = UseChatHelpers<UIMessage>;

const refund = { title: 'Refund {amount}', formats: { amount: { currency: 'EUR' } } };

function Approval({ chat, part }: { chat: Chat; part: ToolUIPart | DynamicToolUIPart }) {
  return <ToolConfirmation {...useToolConfirmation(chat, part, refund)} />;
}

export function Transcript({ chat }: { chat: Chat }) {
  const isBusy = chat.status === 'submitted' || chat.status === 'streaming';
  return (
    <>
      {chat.messages.map((message) => (
        <div key={message.id}>
          {message.parts.map((part, index) => {
            if (isToolUIPart(part)) return <Approval key={index} chat={chat} part={part} />;
            return part.type === 'text' && <p key={index}>{part.text}</p>;
          })}
        </div>
      ))}
      {chat.error && <p role="alert">{chat.error.message}</p>}
      <form action={(form) => void chat.sendMessage({ text: String(form.get('text')) })}>
        <input name="text" aria-label="Message" placeholder="Refund both orders" autoComplete="off" required />
        <button disabled={isBusy}>Send</button>
      </form>
    </>
  );
}
