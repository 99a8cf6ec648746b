import type { Transport } from '../model/transport.js';
import type { TransportOptions } from './options.js';

/** An option that a protocol may be unable to do without. */
export type RequiredOption = 'endpoint' | 'assistantId';

export interface ProtocolEntry {
  /** Fetches the protocol's code, so that a page loads only the one that it speaks. */
  load(): Promise<(options: TransportOptions) => Transport>;
  requires: RequiredOption[];
}

/** The built-in protocols, by the name that the `protocol` attribute takes. A new one needs a folder and an entry here. */
export const PROTOCOLS = {
  'ag-ui': {
    load: async () => (await import('./ag-ui/index.js')).agUiTransport,
    requires: ['endpoint'],
  },
  'ai-sdk': {
    load: async () => (await import('./ai-sdk/index.js')).aiSdkTransport,
    requires: ['endpoint'],
  },
  adk: {
    load: async () => (await import('./adk/index.js')).adkTransport,
    requires: ['endpoint', 'assistantId'],
  },
  emissary: {
    load: async () => (await import('./emissary/index.js')).emissaryTransport,
    requires: ['endpoint', 'assistantId'],
  },
  langgraph: {
    load: async () => (await import('./langgraph/index.js')).langGraphTransport,
    requires: ['endpoint', 'assistantId'],
  },
} satisfies Record<string, ProtocolEntry>;

export type Protocol = keyof typeof PROTOCOLS;

export const PROTOCOL_NAMES = Object.keys(PROTOCOLS) as [Protocol, ...Protocol[]];

export const DEFAULT_PROTOCOL: Protocol = 'ag-ui';
