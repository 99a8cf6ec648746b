export const uses = [
  <assistant-chat protocol="adk" assistant-id="bank" page-context="{}" className="wide" ref={(el) => el?.stop()} />,
  <assistant-chat protocol="smtp" />, // wrong
  <assistant-chat onassistant-status={({ detail }) => detail.state} />, // wrong
  <tool-confirmation request={{ tools: 1 }} />, // wrong
  <tool-confirmation onconfirm={({ detail }) => detail.toolz} />, // wrong
  <tool-confirmation onConfirm={() => {}} />, // wrong
  <tool-confirmation onCancel={() => {}} />, // wrong
];
