// Packs the WordPress plugin, with its own copy of the built script, as a zip to upload.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { root } from './install.js';

const dist = path.resolve(root, process.env.DIST ?? 'dist');
const { version } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));

/** Each file below a folder, as its relative path and its bytes. */
function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(path.join(folder, name)).isFile());
  return names.sort().map((name) => [name.replaceAll(path.sep, '/'), readFileSync(path.join(folder, name))]);
}

const widget = filesIn(path.join(dist, 'browser'));
const hash = createHash('sha256')
  .update(Buffer.concat(widget.map(([, bytes]) => bytes)))
  .digest('hex');
// A new folder for each build, so that no cache pairs an old entry file with new chunks.
const widgetFolder = `widget/${version}-${hash.slice(0, 8)}`;

const fillIn = (bytes) =>
  Buffer.from(String(bytes).replace('{version}', version).replace('{script}', `${widgetFolder}/assistant-chat.js`));

const files = [
  ...filesIn(path.join(root, 'src/hosts/wordpress')).map(([name, bytes]) => [name, fillIn(bytes)]),
  ...widget.map(([name, bytes]) => [`${widgetFolder}/${name}`, bytes]),
  ['LICENSE', readFileSync(path.join(root, 'LICENSE'))],
];

const zip = path.join(dist, 'wordpress/tool-confirmation.zip');
mkdirSync(path.dirname(zip), { recursive: true });
writeFileSync(zip, zipSync(Object.fromEntries(files.map(([name, bytes]) => [`tool-confirmation/${name}`, bytes]))));
console.log(`Wrote ${path.relative(root, zip)}`);
