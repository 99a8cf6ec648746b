// Adds the custom-elements manifest, and the frameworks' typings that follow from it, to the build.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from '../install.js';
import { analyze } from './analyze.js';
import { frameworkFiles } from './typings.js';

const dist = path.resolve(root, process.env.DIST ?? 'dist');
const manifest = analyze();

mkdirSync(path.join(dist, 'frameworks'), { recursive: true });
writeFileSync(path.join(dist, 'custom-elements.json'), `${JSON.stringify(manifest, null, 2)}\n`);
for (const [name, text] of Object.entries(frameworkFiles(manifest))) {
  writeFileSync(path.join(dist, 'frameworks', name), text);
}
