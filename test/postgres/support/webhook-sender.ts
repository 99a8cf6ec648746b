// A process that only delivers notices. Its arguments are the database's URL, and the receiver's.
import { sqlLedger } from '../../../src/server.js';
import { startWebhook } from '../../../src/webhook.js';
import { SECRET } from '../../node/server/support/receiver.js';
import { connect } from './database.js';

const [database, url] = process.argv.slice(2);
const { client } = await connect(database);
startWebhook({ ledger: await sqlLedger(client), url, secret: SECRET, link: 'https://shop.example/inbox' });
