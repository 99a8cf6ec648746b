import { sampleBooks, selectionOf } from '../../demo/invoices/books.js';
import { invoiceCollectors } from '../../demo/invoices/collectors.js';
import { createAssistant, type Answer, type Composition, type Provider, type Section } from '../../src/core.js';
import { answerText } from '../../src/model/answer/answer.js';
import { stringify } from '../../src/model/json/json.js';
import { textOfError } from '../../src/model/user-facing-error.js';
import type { Case } from './cases.js';

export interface Result {
  name: string;
  /** Why it is wrong. It is empty for a right answer. */
  faults: string[];
  /** Sections other than `missing`, and how many of them their evidence supports. */
  claims: number;
  supported: number;
  milliseconds: number;
  usage?: Composition['usage'];
  /** What the user would be shown: an answer, or the error with this code. */
  answer?: Answer;
  refusal?: string;
}

const figuresIn = (text: string): number[] =>
  (text.replace(/(?<=\d),(?=\d{3}\b)/g, '').match(/\d+(\.\d+)?/g) ?? []).map(Number);

/** A claim is supported if it cites something, and each of its figures stands in what it cites. */
export function isSupported({ text, cites = [] }: Section, { evidence }: Pick<Answer, 'evidence'>): boolean {
  const cited = evidence.filter(({ id }) => cites.includes(id));
  const figures = figuresIn(stringify(cited.map(({ label, value, revision }) => ({ label, value, revision }))));
  return cited.length > 0 && figuresIn(text).every((figure) => figures.includes(figure));
}

function faultsOf(answer: Answer, { says = [], never, cites = [], has, fails }: Case): string[] {
  const text = answerText(answer);
  const cited = answer.sections.flatMap((section) => section.cites ?? []);
  return [
    ...says.map((pattern) => !pattern.test(text) && `does not say ${pattern}`),
    ...cites.map((id) => !cited.includes(id) && `does not cite ${id}`),
    never?.test(text) && `says ${never}`,
    has && !answer.sections.some(({ kind }) => kind === has) && `has no ${has} section`,
    fails && `does not fail with ${fails}`,
  ].filter((fault) => typeof fault === 'string');
}

/** Puts one case to a provider, through `explain`. */
export async function evaluate(provider: Provider, test: Case): Promise<Result> {
  const books = sampleBooks();
  test.given?.(books);
  const context = selectionOf(
    books.invoices.filter(({ month }) => test.select.includes(month)),
    books,
  );
  test.afterwards?.(books);

  const result: Result = { name: test.name, faults: [], claims: 0, supported: 0, milliseconds: 0 };
  const errors: string[] = [];
  const assistant = createAssistant({
    tools: [],
    collectors: invoiceCollectors(books),
    provider: {
      name: provider.name,
      timeout: provider.timeout,
      respond: (prompt) => provider.respond(prompt),
      async compose(inquiry) {
        const composition = await provider.compose!(inquiry);
        result.usage = composition.usage;
        return composition;
      },
    },
    onError: (error) => errors.push(textOfError(error).message),
  });

  const start = performance.now();
  try {
    const answer = await assistant.explain({ question: test.question, context });
    const claims = answer.sections.filter(({ kind }) => kind !== 'missing');
    result.answer = answer;
    result.faults = faultsOf(answer, test);
    result.claims = claims.length;
    result.supported = claims.filter((claim) => isSupported(claim, answer)).length;
  } catch (error) {
    const { code, message } = textOfError(error);
    result.refusal = code;
    if (!test.fails || code !== test.fails) result.faults = [message, ...errors];
  }
  return { ...result, milliseconds: performance.now() - start };
}
