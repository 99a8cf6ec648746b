/** The attributes that need no value. */
export const SWITCHES = ['history', 'attachments', 'feedback'] as const;

/** What a visitor has picked. An empty value is the widget's default. */
export type Choices = Record<'theme' | 'mode' | 'lang' | 'protocol' | 'heading' | 'accent', string> &
  Record<'token-url' | 'conversation-id' | (typeof SWITCHES)[number], string>;

/** Where each protocol's server usually listens, for the visitor to replace. */
const CONNECTIONS: Record<string, Record<string, string>> = {
  'ag-ui': { endpoint: '/api/agent' },
  'ai-sdk': { endpoint: '/api/chat' },
  adk: { endpoint: '/adk', 'assistant-id': 'my_app' },
  emissary: { endpoint: '/emissary', 'assistant-id': 'my-assistant' },
  langgraph: { endpoint: '/langgraph', 'assistant-id': 'agent' },
};

function escape(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;');
}

/** The HTML that gives a page a chat with these choices. */
export function snippetOf({ protocol, accent, ...looks }: Choices): string {
  const attributes = Object.entries({ protocol, ...CONNECTIONS[protocol], ...looks }).filter(([, value]) => value);
  // With history, only the chat can ask what waits on other devices.
  const script = looks.mode === 'launcher' && !looks.history ? 'loader.js' : 'assistant-chat.js';
  return [
    '<script type="module"',
    `  src="/tool-confirmation/${script}"`,
    '></script>',
    '',
    '<assistant-chat',
    ...attributes.map(([name, value]) =>
      SWITCHES.some((each) => each === name) ? `  ${name}` : `  ${name}="${escape(value)}"`,
    ),
    '></assistant-chat>',
    ...(accent ? ['', '<style>', '  assistant-chat {', `    --tc-accent: ${accent};`, '  }', '</style>'] : []),
  ].join('\n');
}
