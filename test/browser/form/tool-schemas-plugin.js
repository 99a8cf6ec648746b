import { existsSync, readFileSync } from 'node:fs';
import { URL } from 'node:url';

const FILE = new URL('../../../../shared/tool-schemas/tools.json', import.meta.url);

/** Serves the real tools' schemas, which are other people's work and lie outside the checkout. */
export const toolSchemasPlugin = {
  name: 'tool-schemas',
  serve: ({ path }) =>
    path === '/tool-schemas.json' ? (existsSync(FILE) ? readFileSync(FILE, 'utf8') : '[]') : undefined,
};
