import type { Evidence, Section } from '../../../model/answer/answer.js';
import { valueText } from '../../../model/card/bindings.js';
import type { Inquiry } from '../../answers/inquiry.js';
import { localized } from '../../answers/strings.js';
import type { Provider } from '../provider.js';
import { scriptedProvider, type ScriptInput, type ScriptReply } from './scripted-provider.js';

/** Words some of the facts, or gives nothing where it has nothing to say. */
export type Template = (inquiry: Inquiry) => Section | Section[] | undefined;

/** What {@link templateProvider} takes. */
export interface TemplateProviderOptions {
  /** Each adds its sections, in order. Where none has any, the facts are listed. */
  templates?: readonly Template[];
  /** Replies in place of an explanation, for instance with a plan. Where it gives nothing, the selection is explained. */
  script?(input: ScriptInput): ScriptReply | undefined | Promise<ScriptReply | undefined>;
}

function listed({ id, label, value }: Evidence): Section {
  return { kind: 'observation', text: value === undefined ? label : `${label}: ${valueText(value)}`, cites: [id] };
}

/** Answers from fixed templates over the facts. It is not a language model, and its name says so. */
export function templateProvider({ templates = [], script }: TemplateProviderOptions = {}): Provider {
  const byDefault = ({ results, context }: ScriptInput): ScriptReply =>
    results.length ? '' : context === undefined ? localized('explainNoSelection').message : { explain: true };
  return {
    ...scriptedProvider(async (input) => (await script?.(input)) ?? byDefault(input)),
    name: 'Templates (not a language model)',
    compose(inquiry) {
      const sections = templates.flatMap((template) => template(inquiry) ?? []);
      return { sections: sections.length ? sections : inquiry.evidence.map(listed) };
    },
  };
}
