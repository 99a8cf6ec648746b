// Mounts the route, as a reader's web framework would.
import { readArgs, serve } from '../lib/http.js';
import { POST } from './route.js';

serve(readArgs().port, '/agent', (body) => POST(Response.json(body)));
