// What is LangGraph's own, against its real server in JavaScript.
import { startBackend } from '../../backends/start.js';
import { bankOn } from './support/langgraph/bank.js';
import { describePauses } from './support/langgraph/pauses.js';
import { describeThreads } from './support/langgraph/threads.js';

const bank = bankOn('JavaScript', () => startBackend('langgraph'));
describePauses(bank);
describeThreads(bank);
