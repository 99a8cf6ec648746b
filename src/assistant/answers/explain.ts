import { checkAnswer, checkEvidence } from '../../model/answer/answer-check.js';
import type { Answer, Evidence } from '../../model/answer/answer.js';
import type { Json } from '../../model/json/json.js';
import { copyJson, toJson } from '../../model/json/to-json.js';
import { notesOf } from '../../model/localized-text.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { Usage } from '../shared/usage.js';
import { misfitOf, readersOf, unlessAborted, type Asker, type Collector, type Reader } from './collector.js';
import type { Composition, Inquiry } from './inquiry.js';
import { mismatchOf } from './mismatch.js';
import { localized } from './strings.js';

/** What explaining needs of an assistant. */
export interface Explainer {
  /** Words the evidence. */
  compose(inquiry: Inquiry): Promise<Composition>;
  collectors: readonly Collector[];
  onError(error: unknown): void;
}

/** Who asks, and in which turn if the question is part of a chat. */
interface Occasion extends Asker {
  conversationId?: string;
  onUsage?(usage?: Usage): void;
}

/** A collector's evidence, or nothing if it failed. Throws where the context is out of date. */
async function read(setup: Explainer, reader: Reader, context: Json, asker: Asker): Promise<Evidence[] | undefined> {
  const { collector, input } = reader;
  const failed = (error: unknown): undefined => {
    asker.signal.throwIfAborted();
    setup.onError(error);
  };
  const collect = async (): Promise<Evidence[]> =>
    checkEvidence(
      toJson(await unlessAborted(collector.collect(input, asker), asker.signal), collector.name),
      collector.name,
    );

  let evidence = await collect().catch(failed);
  // Compared afterwards, so that a change while it was reading is seen too.
  const mismatch = await mismatchOf(reader, context, asker).catch((error: unknown) => (evidence = failed(error)));
  if (mismatch) throw new UserFacingError(localized('explainMismatch', mismatch));
  return evidence;
}

/**
 * Answers a question about a selection. The provider writes the sections and nothing else: it works on copies, is
 * offered no tool, and the answer's context and evidence never pass through it.
 */
export async function explain(
  setup: Explainer,
  question: string,
  selection: unknown,
  { conversationId = '', onUsage, ...asker }: Occasion,
): Promise<Answer> {
  const context = toJson(selection ?? null, 'context');
  const readers = await readersOf(setup.collectors, context);
  if (!readers.length) {
    if (context !== null) setup.onError(await misfitOf(setup.collectors, context));
    throw new UserFacingError(localized('explainNoSelection'));
  }

  const found = await Promise.all(readers.map((reader) => read(setup, reader, context, asker)));
  // Checked as a whole too, so that no model is paid for an answer that must fail.
  const evidence = checkEvidence(
    found.flatMap((facts) => facts ?? []),
    'answer.evidence',
  );
  const unread = readers.filter((_, index) => !found[index]).map(({ collector }) => collector.name);
  const gaps = unread.map((name) => localized('explainNotCollected', { name }));
  if (!evidence.length && !gaps.length) gaps.push(localized('explainNoFacts'));

  const { signal } = asker;
  signal.throwIfAborted();
  const composed = evidence.length
    ? await setup.compose({ ...asker, conversationId, question, ...copyJson({ context, evidence }) })
    : { sections: [] };
  onUsage?.(composed.usage);
  signal.throwIfAborted();
  const sections = [...composed.sections, ...gaps.map(({ message }) => ({ kind: 'missing', text: message }))];
  return { ...checkAnswer(toJson({ context, sections, evidence }, 'answer'), context), ...notesOf(...gaps) };
}
