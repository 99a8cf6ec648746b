// The server of the docs on a free port, with the /ledger route that tests read.
import '../lib/offline.js';
import { handleLedger, readArgs } from '../lib/http.js';

process.env.PORT = readArgs().port;
const { app } = await import('./server.js');
app.use((req, res, next) => handleLedger(req, res) || next());
