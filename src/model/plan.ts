import type { Json, JsonObject } from './json/json.js';

/** One call of a plan. */
export interface PlanStep {
  /** Names the step in every version of its plan. */
  id: string;
  /** The tool. */
  name: string;
  args?: JsonObject;
  /** The ids of earlier steps that must succeed first. By default, the step before it. */
  dependsOn?: string[];
}

/** Calls that are confirmed together and run one at a time. */
export interface Plan {
  /** The same id again in a conversation is the plan's next version. */
  id: string;
  title: string;
  steps: PlanStep[];
}

/** What is stored with the calls of one version of a plan. */
export interface PlanVersion {
  id: string;
  title: string;
  /** Counted from 1. */
  version: number;
  /** The selection that it was made for. */
  context?: Json;
}
