// The directions in which src may import. docs/architecture.md explains them.

/** For each layer, the other layers and the packages that it may import. */
const LAYERS = {
  model: { layers: [], packages: ['leven', 'zod'] },
  validation: { layers: ['model'], packages: [] },
  markdown: { layers: [], packages: [] },
  forms: { layers: ['validation', 'model'], packages: ['zod'] },
  conversation: { layers: ['model'], packages: ['zod'] },
  transports: { layers: ['model'], packages: ['@ag-ui/core', 'eventsource-parser', 'immutable-json-patch', 'zod'] },
  assistant: { layers: ['validation', 'model'], packages: ['@modelcontextprotocol/client', 'ai', 'p-limit', 'zod'] },
  server: { layers: ['assistant', 'model'], packages: ['@ag-ui/core', 'standardwebhooks', 'zod'] },
  elements: {
    layers: ['model', 'validation', 'markdown', 'forms', 'conversation', 'transports', 'assistant'],
    packages: ['lit', '@lit/context', 'diff', 'zod'],
  },
  hosts: { layers: ['elements', 'transports', 'model'], packages: ['react', '@types/react', '@lit/react'] },
  cli: {
    layers: [],
    packages: [
      ...['@ai-sdk/openai-compatible', '@electric-sql/pglite', 'pg', '@types/pg', '@types/node', 'csv-stringify'],
      ...['jose', 'jsonc-parser', 'leven', 'rate-limiter-flexible', 'zod'],
    ],
  },
};

/** Inside a layer: for each folder, the folders beside it that it may import. */
const FOLDERS = {
  assistant: {
    shared: [],
    tools: ['shared'],
    calls: ['tools', 'shared'],
    answers: ['shared'],
    plans: ['answers', 'calls', 'tools', 'shared'],
    loop: ['plans', 'answers', 'calls', 'tools', 'shared'],
    remote: ['loop', 'calls', 'tools', 'shared'],
    page: ['calls', 'tools', 'shared'],
  },
  conversation: { state: [], sync: ['state'], turns: ['state'], history: ['state', 'sync', 'turns'] },
};

/** Rules that each folder of `parent` imports only the folders that are listed for it. */
function directions(parent, allowed) {
  return Object.entries(allowed).map(([folder, others]) => ({
    name: `${folder}-direction`,
    comment: `${parent}/${folder} may import only: ${others.join(', ') || 'itself'}.`,
    from: { path: `^${parent}/${folder}/` },
    to: { path: `^${parent}/[^/]+/`, pathNot: `^${parent}/(${[folder, ...others].join('|')})/` },
  }));
}

const packageRules = Object.entries(LAYERS).map(([layer, { packages }]) => ({
  name: `${layer}-packages`,
  comment: `src/${layer} may use only these packages: ${packages.join(', ') || 'none'}.`,
  from: { path: `^src/${layer}/` },
  to: { path: 'node_modules/', pathNot: `node_modules/(${packages.join('|')})/` },
}));

const rules = [
  { name: 'no-cycle', comment: 'Type imports count too.', from: {}, to: { circular: true } },
  { name: 'no-missing-file', from: {}, to: { couldNotResolve: true } },
  ...directions('src', Object.fromEntries(Object.entries(LAYERS).map(([layer, { layers }]) => [layer, layers]))),
  ...Object.entries(FOLDERS).flatMap(([layer, allowed]) => directions(`src/${layer}`, allowed)),
  ...packageRules,
  { name: 'node-only-on-the-server', from: { pathNot: '^src/(server|cli)/' }, to: { dependencyTypes: ['core'] } },
  {
    name: 'cli-uses-public-entries',
    comment: 'The command does nothing that a program of a host could not do.',
    from: { path: '^src/cli/' },
    to: { path: '^src/', pathNot: '^src/(cli/|(core|server|ai-sdk|mcp|webhook)[.]ts$)' },
  },
  { name: 'cli-is-no-library', from: { pathNot: '^src/cli/' }, to: { path: '^src/cli/' } },
  {
    name: 'ai-sdk-is-optional',
    comment: 'Only its own provider may import this optional peer.',
    from: { pathNot: '/providers/ai-sdk/' },
    to: { path: 'node_modules/ai/' },
  },
  {
    name: 'webhook-is-optional',
    comment: 'Only the /webhook entry may reach this optional peer.',
    from: { pathNot: '^src/(webhook[.]ts$|server/webhook/)' },
    to: { path: 'node_modules/standardwebhooks/|^src/server/webhook/' },
  },
  {
    name: 'mcp-is-optional',
    comment: 'Only the /mcp entry may reach this optional peer.',
    from: { pathNot: '^src/(mcp[.]ts$|assistant/tools/mcp/)' },
    to: { path: 'node_modules/@modelcontextprotocol/|^src/assistant/tools/mcp/' },
  },
];

export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^src/hosts/wordpress/' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'types', 'default'] },
  },
};
