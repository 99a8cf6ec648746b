import { after, it } from 'node:test';
import { restoreLedger } from '../../compatibility/support/fixtures.js';
import { HOMES } from '../../compatibility/support/host.js';
import { continueStored } from '../../compatibility/support/returning-visitor.js';
import { launch } from '../support/browser.js';
import { dist } from '../support/site.js';

const [browser, db] = await Promise.all([launch(), restoreLedger()]);
after(() => Promise.all([browser.close(), db.close()]));

for (const home of Object.keys(HOMES)) {
  it(`${home}: what the first release stored opens whole, and its waiting card runs once, as edited`, (t) =>
    continueStored(t, browser, home, { widget: dist, server: dist, db }));
}
