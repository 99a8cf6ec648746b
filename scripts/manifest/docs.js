// Rewrites docs/api.md from the elements' JSDoc.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from '../install.js';
import { analyze } from './analyze.js';
import { apiPage } from './api-page.js';

writeFileSync(path.join(root, 'docs/api.md'), apiPage(analyze()));
