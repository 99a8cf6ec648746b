// The command line of the conformance suite. The README beside this file explains it.
import { execFileSync } from 'node:child_process';
import { after, describe } from 'node:test';
import { parseArgs } from 'node:util';
import { ensureChromium } from '../../scripts/chromium.js';
import { allSetups, setupOf } from './descriptions.js';
import { front } from './front.js';
import { SCENARIOS } from './scenarios/index.js';
import { installBackend } from './servers.js';
import { openStage } from './stage.js';
import { describeBackend } from './suite.js';
import { writeTable } from './table.js';

function readCommandLine() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      runtime: { type: 'string', default: 'node' },
      all: { type: 'boolean' },
      only: { type: 'string', multiple: true },
      update: { type: 'boolean' },
      'no-build': { type: 'boolean', default: Boolean(process.env.DIST_IS_BUILT) },
    },
  });
  const unknown = values.only?.find((scenario) => !Object.hasOwn(SCENARIOS, scenario));
  if (unknown) throw new Error(`There is no scenario "${unknown}". Try: ${Object.keys(SCENARIOS).join(', ')}.`);
  if (values.only && values.update) throw new Error('--update needs every scenario, so it cannot go with --only.');
  const backends = positionals.length
    ? positionals.map(setupOf)
    : allSetups().filter(
        ({ description, optional }) => description.runtime === values.runtime && (values.all || !optional),
      );
  if (!backends.length) throw new Error(`No backend has the runtime "${values.runtime}".`);
  return { backends, ...values };
}

try {
  const { backends, only, update, 'no-build': isBuilt } = readCommandLine();
  for (const { description } of backends) installBackend(description);
  if (!isBuilt) execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
  process.env.CHROME_PATH = await ensureChromium();
  const stage = await openStage();

  // One backend starts while another is driven.
  describe('conformance', { concurrency: 2 }, () => {
    for (const { description, hasFront } of backends) {
      describeBackend(description, stage, { only, update, ...(hasFront && { front }) });
    }
    after(async () => {
      await stage.close();
      if (update) writeTable();
    });
  });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
