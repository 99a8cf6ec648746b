// What is LangGraph's own, against its real server in Python.
import { descriptionOf } from '../conformance/descriptions.js';
import { startServer } from '../conformance/servers.js';
import { bankOn } from '../node/transports/support/langgraph/bank.js';
import { describePauses } from '../node/transports/support/langgraph/pauses.js';
import { describeThreads } from '../node/transports/support/langgraph/threads.js';

const bank = bankOn('Python', () => startServer(descriptionOf('langgraph-python')));
describePauses(bank);
describeThreads(bank);
