// Builds loader.js. It copies phrases from the TypeScript tables, so this file is loaded through tsx.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { languages } from '../src/elements/languages/index.ts';
import { CODES } from '../src/elements/loader/phrases.ts';
import { buildForBrowser } from './build-browser.js';
import { englishTable } from './strings.js';

const loaderPhrases = (table) => JSON.stringify(Object.fromEntries(CODES.map((code) => [code, table[code]])));

/** `chatFiles` are those that `buildForBrowser` gave for the chat. */
export async function buildLoader(chatFiles, outDir) {
  for (const [tag, language] of Object.entries(languages)) {
    const { strings } = await language.load();
    writeFileSync(path.join(outDir, `loader-${tag}.js`), `export default${loaderPhrases(strings)}`);
  }
  const addressOf = (name) => JSON.stringify(`./${chatFiles.find((file) => file.name === name).fileName}`);
  const define = {
    CHAT_FILE: addressOf('assistant-chat'),
    LAUNCHER_FILE: addressOf('launcher'),
    ENGLISH: loaderPhrases(await englishTable()),
    LANGUAGES: JSON.stringify(Object.keys(languages)),
  };
  return buildForBrowser('loader', 'src/loader.ts', outDir, { define });
}
