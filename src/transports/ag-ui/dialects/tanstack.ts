import type { JsonObject } from '../../../model/json/json.js';
import { objectOf, textOf } from '../../wire.js';
import { PAGE_ANSWER } from '../pause.js';
import type { Dialect } from './dialect.js';
import { standardResult } from './defaults.js';

const detailsOf = ({ metadata }: JsonObject): JsonObject => objectOf(objectOf(metadata).tanstack);

/** TanStack AI. */
export const tanStack: Dialect = {
  recognises: ({ metadata }) => !!objectOf(metadata).tanstack || undefined,

  describedCall({ metadata }) {
    const { toolName, input } = objectOf(metadata);
    return toolName === undefined && input === undefined ? undefined : { name: textOf(toolName), config: input };
  },
  isStockMessage: (message, name) => message === `Approval required to run ${name}` || undefined,

  // It pauses for a page tool too, and takes the result as the answer.
  answerFormatOf: ({ reason }) => (reason === 'tanstack:client_tool_execution' ? PAGE_ANSWER : undefined),
  answerFormats: {
    [PAGE_ANSWER]: (_, { pageResult }) => (pageResult?.isError ? { error: pageResult.output } : pageResult?.output),
  },

  readResult: (event, known) =>
    detailsOf(event).state === 'output-error' ? standardResult(event, { ...known, mark: 'error' }) : undefined,
  finishDetailsOf: (event) => (objectOf(event.metadata).tanstack ? detailsOf(event) : undefined),
  hitStepLimit(event) {
    const { loopStopped, finishReason } = detailsOf(event);
    return loopStopped && finishReason === 'tool_calls' ? true : undefined;
  },
};
