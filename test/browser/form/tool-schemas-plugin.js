import { readFileSync } from 'node:fs';

const file = process.env.TOOL_SCHEMAS;

/** Serves the file that TOOL_SCHEMAS names: a JSON list of tools, each with a `name` and an `inputSchema`. */
export const toolSchemasPlugin = {
  name: 'tool-schemas',
  serve: ({ path }) => (path === '/tool-schemas.json' ? (file ? readFileSync(file, 'utf8') : '[]') : undefined),
};
