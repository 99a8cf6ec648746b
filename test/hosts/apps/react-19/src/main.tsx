import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import 'tool-confirmation/jsx';
import type { Outcome } from 'tool-confirmation';
import { catalog, outcomesOf, request } from './refund';

function App() {
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const [heard, setHeard] = useState('');
  return (
    <>
      <tool-confirmation
        id="refund"
        request={request}
        outcomes={outcomes}
        onconfirm={({ detail }) => setOutcomes(outcomesOf(detail))}
        oncancel={({ detail }) => setHeard(`${detail.requestId} ${detail.cause}`)}
      />
      <assistant-chat
        endpoint="/api/agent"
        catalog={catalog}
        onassistant-status={({ detail }) => setHeard(`${detail.name} ${detail.status}`)}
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
