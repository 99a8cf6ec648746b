import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import path from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

const isRoot = process.getuid?.() === 0;

/** Flags that keep a test browser off the network. Chromium's sandbox does not start as root. */
export const chromiumFlags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  ...(isRoot ? ['--no-sandbox'] : []),
];

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(isExecutable);
}

/** The path of an installed Chromium or Chrome, if there is one. */
export async function findChromium() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !isExecutable(chosen)) throw new Error(`CHROME_PATH is ${chosen}, which is not a program.`);
  const found = chosen || findProgram(...NAMES);
  if (found) return found;
  const { chromium } = await import('playwright-core');
  return [MAC_CHROME, chromium.executablePath()].find(isExecutable);
}

/** The path of Chromium, which is installed first if there is none. */
export async function ensureChromium() {
  const found = await findChromium();
  if (found) return found;

  const useApt = isRoot && findProgram('apt-get');
  console.log(`No Chromium in CHROME_PATH or on PATH. Installing ${useApt ? "Debian's" : "Playwright's"}.`);
  const command = useApt
    ? 'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium'
    : 'npx playwright-core install --no-shell chromium';
  spawnSync(command, { shell: true, stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });

  const installed = await findChromium();
  if (!installed) throw new Error('Install Chromium or Chrome, and set CHROME_PATH to it.');
  return installed;
}
