'use client';
import { useChat } from '@ai-sdk/react';
import { Transcript } from './transcript';

export function RefundChat() {
  return <Transcript chat={useChat()} />;
}
