// A server component cannot define the tags, so a script tag does.
export default function ServerComponent() {
  return (
    <>
      <script type="module" src="/widget/assistant-chat.js" />
      <assistant-chat endpoint="/agent" catalog={{ refund: { blocked: true } }} headers={{ 'X-Token': 'token-0' }} />
    </>
  );
}
