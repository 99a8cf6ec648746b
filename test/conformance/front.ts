// This package's server, with remoteAssistant, between the chat and a backend.
import { descriptionOf } from './descriptions.js';
import { startServer, type Target } from './servers.js';

/** The backend as the chat would have been told of it, in the terms of a transport and its rules. */
function agentOf({ protocol, endpoint, attributes, catalog }: Target, other: Target['asksTwice'] = {}): object {
  const given = { ...attributes, ...other.attributes };
  return {
    protocol,
    endpoint: other.path ? new URL(other.path, endpoint).href : endpoint,
    assistantId: given['assistant-id'],
    acceptsEdits: 'backend-accepts-edits' in given,
    tools: catalog,
  };
}

export const front = {
  name: 'front',
  async start(backend: Target, pageOrigin: string): Promise<Target> {
    const agents = { agent: agentOf(backend), 'asks-twice': agentOf(backend, backend.asksTwice) };
    const server = await startServer(
      {
        ...descriptionOf('own'),
        command: ['--liftoff-only', 'front.js'],
        env: { AGENTS: JSON.stringify(agents) },
        asksTwice: backend.asksTwice && { path: '/asks-twice' },
      },
      pageOrigin,
    );
    return { ...server, takeLedger: () => backend.takeLedger() };
  },
};
