// What is LangGraph's own, against its real server in JavaScript.
import { startBackend } from '../../backends/start.js';
import { describeLangGraph } from './support/langgraph.js';

describeLangGraph('JavaScript', () => startBackend('langgraph'));
