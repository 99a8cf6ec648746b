import type { AttachedFile } from '../../../model/files.js';
import type { Json, JsonObject } from '../../../model/json/json.js';
import type { CallResult, Message } from '../../../model/messages.js';
import type { Plan } from '../../../model/plan.js';
import type { Provider } from '../provider.js';

/** What a script answers. */
export interface ScriptInput {
  /** The person's last message. */
  text: string;
  context?: Json;
  /** The files that came with it. */
  files?: readonly AttachedFile[];
  /** The results of the calls that the script just made. It is empty when the person has just spoken. */
  results: readonly CallResult[];
  messages: readonly Message[];
}

/** What a script says and calls. A string is only said. */
export type ScriptReply =
  | string
  | {
      text?: string;
      calls?: { id?: string; name: string; args?: JsonObject; dependsOn?: string[] }[];
      explain?: boolean;
      plan?: Plan;
    };

/**
 * Stands in for a language model, in demos and tests: a function decides each reply.
 * With `delay`, the text streams word by word, that many milliseconds apart.
 */
export function scriptedProvider(
  script: (input: ScriptInput) => ScriptReply | Promise<ScriptReply>,
  { delay = 0 }: { delay?: number } = {},
): Provider {
  return {
    name: 'Scripted replies (not a language model)',
    async *respond({ messages }) {
      const last = messages.at(-1);
      const asked = messages.findLast((message) => message.role === 'user');
      const results = last?.role === 'tool' ? last.results : [];
      const { context, files } = asked ?? {};
      const reply = await script({ text: asked?.text ?? '', context, ...(files && { files }), results, messages });
      const { text = '', calls = [], explain, plan } = typeof reply === 'string' ? { text: reply } : reply;

      for (const delta of delay ? text.split(/(?<=\s)/) : [text]) {
        if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
        yield { type: 'text', delta };
      }
      for (const call of calls) yield { type: 'call', ...call, args: call.args ?? {} };
      if (explain) yield { type: 'explain' };
      if (plan) yield { type: 'plan', plan };
    },
  };
}
