import { after, before, describe } from 'node:test';
import { sqlLedger, type Ledger } from '../../src/server.js';
import { ledgerSuite } from '../node/server/support/ledger-suite.js';
import { startCluster } from './support/cluster.js';
import { connect } from './support/database.js';

describe('The ledger on PostgreSQL', () => {
  let ledger: Ledger;
  let stop: () => Promise<void>;
  before(async () => {
    const cluster = await startCluster();
    const { client, close } = await connect(cluster.url);
    stop = () => close().then(cluster.stop);
    // Instances that start together all find the schema missing.
    [ledger] = await Promise.all([sqlLedger(client), sqlLedger(client), sqlLedger(client), sqlLedger(client)]);
  });
  after(() => stop());
  ledgerSuite(() => ledger);
});
