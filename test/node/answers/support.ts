import * as z from 'zod';
import { defineCollector, defineTool, type Answer, type CollectorDefinition, type Plan } from '../../../src/core.js';
import type { Heard } from '../assistant/support/client.js';

const context = z.object({ id: z.string(), revision: z.number() });

export const SELECTED = Object.freeze({ id: 'A', revision: 1 });

export const answersIn = ({ events }: Heard): Answer[] =>
  events.flatMap((event) => (event.type === 'answer' ? (event.answer as unknown as Answer) : []));

export const statuses = ({ ends }: Heard): string[] => ends.map(({ status }) => status);

/** One record, with a collector that reads it and a tool that changes it. */
export function desk(overrides: Partial<CollectorDefinition<typeof context>> = {}) {
  const record = { ...SELECTED } as { id: string; revision: number };
  const ran: { what: string; id: string; context: unknown }[] = [];
  /** What a step does after it has changed the record. */
  const during: Record<string, (signal: AbortSignal) => unknown> = {};
  const collector = defineCollector({
    name: 'The record',
    context,
    current: () => record,
    collect: () => [{ id: 'total', label: 'Total', value: 41 }],
    ...overrides,
  });
  const tool = defineTool({
    name: 'change',
    description: 'Changes the record.',
    input: z.object({ what: z.string() }),
    async handler({ what }, { id, context, signal }) {
      ran.push({ what, id, context });
      const revision = ++record.revision;
      await during[what]?.(signal);
      return revision;
    },
    nextContext: (_, revision) => ({ id: 'A', revision }),
  });
  return { record, ran, during, collectors: [collector], tools: [tool], whats: () => ran.map(({ what }) => what) };
}

/** A plan with one step for each word. */
export const planOf = (...words: string[]): Plan => ({
  id: 'p',
  title: 'Mend it',
  steps: words.map((what) => ({ id: what, name: 'change', args: { what } })),
});
