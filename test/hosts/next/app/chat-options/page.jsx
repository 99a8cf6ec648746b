'use client';
import { useChat } from '@ai-sdk/react';
import { lastAssistantMessageIsCompleteWithApprovalResponses as isAnswered } from 'ai';
import { useEffect, useState } from 'react';
import { Transcript } from '../use-chat/transcript';

const OPTIONS = {
  plain: {},
  automatic: { sendAutomaticallyWhen: isAnswered },
  throttled: {
    throttle: 200,
    sendAutomaticallyWhen: (state) => new Promise((resolve) => setTimeout(resolve, 50, isAnswered(state))),
  },
};

function Chat({ options }) {
  const chat = useChat(options);
  const [mounting, setMounting] = useState(0);
  useEffect(() => void Object.assign(window, { chat, remount: () => setMounting(mounting + 1) }));
  return <Transcript key={mounting} chat={chat} />;
}

/** The shop's transcript, with the options of `useChat` that the address names. */
export default function ChatOptions() {
  const [options, setOptions] = useState();
  useEffect(() => setOptions(OPTIONS[location.search.slice(1)]), []);
  return options && <Chat options={options} />;
}
