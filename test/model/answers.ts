import { doubtAbout } from '../../src/model/answer/doubts.js';
import { cases } from '../eval/cases.js';
import { evaluate, isSupported, type Result } from '../eval/evaluate.js';
import type { RawReply, RecordedModel } from './recorded-model.js';

export interface CaseResult extends Result {
  replies: RawReply[];
  /** Statements that were shown with a warning. */
  warned: number;
  /** The false citations that the package let through. */
  breaches: string[];
}

/** Puts the evaluation's cases to the model, and checks that each false citation was refused or warned of. */
export async function* runCases(model: RecordedModel): AsyncGenerator<CaseResult> {
  for (const test of cases) {
    const result = await evaluate(model.provider, test);
    const { sections = [], evidence = [] } = result.answer ?? {};
    const byId = new Map(evidence.map((fact) => [fact.id, fact]));
    const invented = sections.flatMap(({ cites = [] }) => cites).filter((id) => !byId.has(id));
    const unwarned = invented.length ? [] : sections.filter((section) => !doubtAbout(section, byId));
    const unsupported = unwarned.filter(
      (section) => ['observation', 'interpretation'].includes(section.kind) && !isSupported(section, { evidence }),
    );
    yield {
      ...result,
      replies: model.takeReplies(),
      warned: sections.length - unwarned.length,
      breaches: [
        ...invented.map((id) => `the invented citation "${id}" was shown`),
        ...unsupported.map(({ text }) => `no warning for "${text}"`),
      ],
    };
  }
}
