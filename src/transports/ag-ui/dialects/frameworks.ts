import { adk } from './adk.js';
import { agentFramework } from './agent-framework.js';
import { agno } from './agno.js';
import { crewAi } from './crewai.js';
import type { Dialect } from './dialect.js';
import { langGraph } from './langgraph.js';
import { mastra } from './mastra.js';
import { openCalls } from './open-calls.js';
import { pydanticAi } from './pydantic-ai.js';
import { unknownPauses } from './unknown.js';

/** The dialects that are fetched on demand, in the order in which they are asked. A new one needs a file and an entry here. */
export const FRAMEWORKS: Dialect[] = [
  adk,
  mastra,
  pydanticAi,
  agentFramework,
  agno,
  crewAi,
  // CrewAI also sends `on_interrupt`, so its dialect has to come before this one.
  langGraph,
  unknownPauses,
  openCalls,
];
