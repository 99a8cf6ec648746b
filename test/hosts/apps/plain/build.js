// No bundler: the site is its own files and a copy of the package's folder for script tags.
import { cpSync } from 'node:fs';

cpSync('src', 'dist', { recursive: true });
cpSync('node_modules/tool-confirmation/dist/browser', 'dist/widget', { recursive: true });
