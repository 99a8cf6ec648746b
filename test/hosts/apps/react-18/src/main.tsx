import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { AssistantChat, ToolConfirmation, type Outcome } from 'tool-confirmation/react';
import { catalog, outcomesOf, request } from './refund';

function App() {
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const [heard, setHeard] = useState('');
  return (
    <>
      <ToolConfirmation
        id="refund"
        request={request}
        outcomes={outcomes}
        onConfirm={({ detail }) => setOutcomes(outcomesOf(detail))}
        onCancel={({ detail }) => setHeard(`${detail.requestId} ${detail.cause}`)}
      />
      <AssistantChat
        endpoint="/api/agent"
        catalog={catalog}
        onAssistantStatus={({ detail }) => setHeard(`${detail.name} ${detail.status}`)}
      />
      <output>{heard}</output>
    </>
  );
}

createRoot(document.querySelector('main')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
