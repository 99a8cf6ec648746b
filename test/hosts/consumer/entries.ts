// Brings the typings of every entry into a check that does not skip libraries. The apps check Vue's and Svelte's.
export * as aiSdk from 'tool-confirmation/ai-sdk';
export * as core from 'tool-confirmation/core';
export * as elements from 'tool-confirmation';
export * as inbox from 'tool-confirmation/inbox';
export * as jsx from 'tool-confirmation/jsx';
export * as mcp from 'tool-confirmation/mcp';
export * as react from 'tool-confirmation/react';
export * as server from 'tool-confirmation/server';
export * as standalone from 'tool-confirmation/standalone';
export * as webhook from 'tool-confirmation/webhook';
