import type { ZodMiniType } from 'zod/mini';
import { equal, isObject, own, stringify, type JsonObject } from '../../model/json/json.js';
import { parseJson } from '../../model/json/parse-json.js';
import { toJson } from '../../model/json/to-json.js';
import { notesOf, type LocalizedText } from '../../model/localized-text.js';
import { validate } from '../../validation/index.js';
import { findRunaway } from '../../validation/runaway.js';
import type { Cleared } from '../tools/checks.js';
import { faultIn } from '../tools/parse-input.js';
import type { Answered, StoredQuestion } from '../tools/stored-question.js';
import type { Ask, Question, Tool } from '../tools/tool.js';
import { scrub, unmask, type Secrets } from '../tools/typed-secrets.js';
import { statesFailure, type HandlerEnding } from './ending.js';

/** What the form starts from. A field that is named like an argument starts from that argument. */
function payloadFor({ properties }: JsonObject, args: JsonObject, given: JsonObject = {}): JsonObject {
  const starts = Object.entries(isObject(properties) ? properties : {}).map(([name, field]) => [
    name,
    isObject(field) && field.default !== undefined ? field.default : own(args, name),
  ]);
  return { ...(Object.fromEntries(starts) as JsonObject), ...given };
}

function storedForm({ hint, schema: given, payload }: Ask, tool: Tool, args: JsonObject): StoredQuestion {
  const schema = given?._zod ? tool.toJsonSchema?.(given as ZodMiniType) : (given as JsonObject | undefined);
  if (given && schema?.type !== 'object' && !isObject(schema?.properties)) {
    throw new TypeError('call.ask(): schema must describe an object, such as z.object({ code: z.string() }).');
  }
  if (payload !== undefined && !isObject(payload)) throw new TypeError('call.ask(): payload must be an object.');
  const question = {
    hint,
    schema,
    payload: schema ? payloadFor(schema, args, payload) : payload,
    yesOnly: true,
    held: tool.staysOpen,
  };
  return toJson(question, 'call.ask') as StoredQuestion;
}

/** The handler's own schema has the last word: the form only warns of some things, and knows no refinement. */
function parseAnswer(
  { schema }: Ask,
  stored: JsonObject = {},
  values: JsonObject,
): { data?: unknown; issue?: { message: string } } {
  if (!schema?._zod) return { data: values, issue: validate(stored, values)[0] };
  const runaway = findRunaway(stored, values);
  if (runaway) return { issue: runaway };
  const { data, error } = (schema as ZodMiniType).safeParse(values);
  return { data, issue: error?.issues[0] };
}

/** The questions of one run of a handler. The first that has no answer ends the run. */
export class Questions {
  open?: StoredQuestion;

  /** It asked again, so it had caught the first pause. */
  #hasGoneOn = false;
  readonly #pause = new DOMException('The handler has asked a question, and starts again with the answer.', 'Paused');
  readonly #unused: Set<Answered>;
  readonly #tool: Tool;
  readonly #args: JsonObject;
  readonly #secrets: Secrets;
  readonly #abort: (reason: unknown) => void;

  constructor(
    { answers = [], args }: { answers?: Answered[]; args: JsonObject },
    { tool, secrets = {} }: Cleared,
    abort: (reason: unknown) => void,
  ) {
    // An answer whose secret this process does not have is asked for again.
    this.#unused = new Set(answers.filter(({ typedIn }) => typedIn === undefined || secrets[typedIn]));
    this.#tool = tool;
    this.#args = args;
    this.#secrets = secrets;
    this.#abort = abort;
  }

  /** A yes counts only for the very question that was shown, so a price that has changed is asked about again. */
  readonly ask = (asked: Ask = {}): unknown => {
    this.#hasGoneOn = !!this.open;
    if (this.open) throw this.#pause;
    const question = this.#scrubbed(storedForm(asked, this.#tool, this.#args));
    let fault: LocalizedText | undefined;
    for (const answer of this.#unused) {
      if (!equal(this.#scrubbed({ ...answer.question, fault: undefined, notes: undefined }), question)) continue;
      this.#unused.delete(answer);
      const values = parseJson(stringify(unmask(answer.payload, this.#secrets[answer.typedIn!]))) as JsonObject;
      const { data, issue } = parseAnswer(asked, question.schema, values);
      if (!issue) return data;
      fault = faultIn(values, question.schema!, issue);
    }
    return this.#endRun({ ...question, fault: fault?.message, ...notesOf(fault) });
  };

  readonly requestConfirmation = ({ hint, payload }: Question = {}): never => {
    this.#hasGoneOn = !!this.open;
    return this.#endRun(toJson({ hint, payload }, 'requestConfirmation') as Question);
  };

  /** Whether what a handler threw is the pause of its first open question, passed on as it is or as a `cause`. */
  wasEndedBy(error: unknown): boolean {
    return !this.#hasGoneOn && [error, (Object(error) as Partial<Error>).cause].includes(this.#pause);
  }

  /** Whether a handler that caught the pause only reports it as an error, as a catch-all does. */
  isReportedBy(ending: HandlerEnding): boolean {
    if (this.#hasGoneOn) return false;
    if ('error' in ending) return true;
    const { output = null } = ending;
    return statesFailure(output) || stringify(output).includes(this.#pause.message);
  }

  #endRun(question: StoredQuestion): never {
    this.open ??= this.#scrubbed(question);
    // A handler that catches the pause and goes on finds its signal aborted.
    this.#abort(this.#pause);
    throw this.#pause;
  }

  #scrubbed({ hint, payload, fault, notes, ...rest }: StoredQuestion): StoredQuestion {
    return toJson({ ...rest, ...scrub({ hint, payload, fault, notes }, this.#secrets) }, 'question') as StoredQuestion;
  }
}
