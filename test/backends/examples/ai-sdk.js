// Serves the route beside this file, as a web framework would.
import { readArgs, serve } from '../lib/http.js';
import { POST } from './ai-sdk-route.js';

serve(readArgs().port, '/api/chat', (body) => POST(Response.json(body)));
