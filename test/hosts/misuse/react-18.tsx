import { AssistantChat, ToolConfirmation } from 'tool-confirmation/react';

export const uses = [
  <AssistantChat protocol="adk" assistantId="bank" className="wide" ref={(el) => el?.stop()} />,
  <AssistantChat protocol="smtp" />, // wrong
  <AssistantChat onAssistantStatus={({ detail }) => detail.state} />, // wrong
  <ToolConfirmation request={{ tools: 1 }} />, // wrong
  <ToolConfirmation onConfirm={({ detail }) => detail.toolz} />, // wrong
];
