import { adkTransport, agUiTransport, aiSdkTransport, langGraphTransport } from '../../core.js';
import { remoteAssistant, type RemoteAssistantOptions, type ServedAssistant } from '../../server.js';
import type { ConfigFile } from '../config/read.js';
import { logError } from '../site/log.js';
import { headersFor } from './headers.js';
import { reach } from './reach.js';
import { ruleMistake } from './rule-mistake.js';

const TRANSPORTS = {
  'ag-ui': agUiTransport,
  'ai-sdk': aiSdkTransport,
  adk: adkTransport,
  langgraph: langGraphTransport,
};

/** The assistant of a config with an `agent`. */
export async function startAssistant(file: ConfigFile): Promise<{ assistant: ServedAssistant; close?: undefined }> {
  const { protocol, headers, ...options } = file.config.agent!;
  // Any answer will do. OPTIONS starts no turn, whatever the protocol.
  await (await reach('agent', 'agent.endpoint', options.endpoint, { method: 'OPTIONS' })).body?.cancel();
  try {
    const assistant = remoteAssistant({
      transport: ({ user }) =>
        TRANSPORTS[protocol]({ ...options, headers: headersFor(encodeURIComponent(user), headers) }),
      tools: file.config.tools as RemoteAssistantOptions['tools'],
      historyLimit: file.config.historyLimit,
      onError: logError,
    });
    return { assistant };
  } catch (error) {
    throw ruleMistake(error as Error, file) ?? error;
  }
}
