'use client';
import { useEffect, useRef, useState } from 'react';

const request = { id: 'refund-1', tools: [{ name: 'refund', config: { amount: 25 }, editable: false }] };

/** Both tags, with props that HTML cannot hold. With `?ask`, an effect sends the first message. */
export function Shop() {
  const chat = useRef();
  const [confirmed, setConfirmed] = useState([]);
  const hear = ({ detail }) => setConfirmed([...confirmed, ...detail.tools]);
  useEffect(() => {
    if (location.search === '?ask') chat.current.send('refund');
  }, []);
  return (
    <>
      <assistant-chat
        ref={chat}
        endpoint="/agent"
        userId="ann"
        catalog={{ refund: { blocked: true } }}
        headers={{ 'X-Token': `token-${confirmed.length}` }}
        onconfirm={hear}
      />
      <tool-confirmation id="alone" request={request} onconfirm={hear} />
      <output>{confirmed.join()}</output>
    </>
  );
}
