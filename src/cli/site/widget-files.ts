import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { packageFolder } from '../installation.js';
import { StartError } from '../start-error.js';
import { notFound } from './responses.js';

const TYPES: Record<string, string> = { '.js': 'text/javascript', '.css': 'text/css' };
const ANY_ORIGIN = { 'access-control-allow-origin': '*', 'cross-origin-resource-policy': 'cross-origin' };
/** A part that loads on demand has a hash of its content in its name. */
const HASHED = /-[\w-]{8}\.js$/;

interface WidgetFile {
  bytes: Uint8Array<ArrayBuffer>;
  etag: string;
  gzipped?: Uint8Array<ArrayBuffer>;
}

async function readFiles(): Promise<Map<string, WidgetFile>> {
  const folder = path.join(packageFolder, 'dist/browser');
  const names = await readdir(folder).catch(() => {
    throw new StartError(`The widget's files are missing from ${folder}: run "npm run build".`);
  });
  const files = new Map<string, WidgetFile>();
  for (const name of names) {
    const bytes = new Uint8Array(await readFile(path.join(folder, name)));
    files.set(name, { bytes, etag: `"${createHash('sha256').update(bytes).digest('base64url').slice(0, 22)}"` });
  }
  return files;
}

/** `/widget/`. The files are read once, so that an upgrade on disk cannot mix two versions in a running server. */
export async function widgetRoute(): Promise<(name: string, request: Request) => Response> {
  const files = await readFiles();
  return (name, request) => {
    const file = files.get(name);
    if (!file) return notFound(ANY_ORIGIN);
    const headers = {
      ...ANY_ORIGIN,
      'content-type': `${TYPES[path.extname(name)] ?? 'text/plain'}; charset=utf-8`,
      'cache-control': HASHED.test(name) ? 'public, max-age=31536000, immutable' : 'no-cache',
      etag: `W/${file.etag}`,
      vary: 'accept-encoding',
    };
    if (request.headers.get('if-none-match')?.includes(file.etag)) return new Response(null, { status: 304, headers });
    if (!/\bgzip\b(?!;\s*q=0(\.0*)?(,|$))/.test(request.headers.get('accept-encoding') ?? '')) {
      return new Response(file.bytes, { headers });
    }
    file.gzipped ??= new Uint8Array(gzipSync(file.bytes, { level: 9 }));
    return new Response(file.gzipped, { headers: { ...headers, 'content-encoding': 'gzip' } });
  };
}
