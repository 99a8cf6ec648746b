import { equal, type JsonObject } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import type { Decision } from '../../model/request/decision.js';
import { forgetSecrets, maskSecrets } from '../../model/request/secrets.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { localized } from '../shared/strings.js';
import {
  blockedNote,
  checkEdits,
  policyFor,
  permissionFor,
  refreshTool,
  toolNamed,
  type Cleared,
} from '../tools/checks.js';
import { fieldAt, parseInput } from '../tools/parse-input.js';
import { scrub, secretsIn, strayMask, unmask, type Secrets } from '../tools/typed-secrets.js';
import { approvalFor, awaitApproval } from './awaiting.js';
import type { CallRecord } from './ledger.js';
import { TOOL_CHANGED, type Patch } from './records.js';
import { callInfo, expiry, type Batch, type TurnContext } from './turn-context.js';

/** The person's answer for one call. */
export type CallDecision = Pick<
  Decision,
  'id' | 'approved' | 'config' | 'maskedConfig' | 'payload' | 'reason' | 'remember'
>;

/** What a decision makes of a call. */
export interface Step {
  patch: Patch;
  cleared?: Cleared;
  /** The secrets to keep, where the call waits again. */
  secrets?: Secrets;
}

const copy = (value: JsonObject, field: string): JsonObject => toJson(value, field) as JsonObject;

function refuseMask(values: JsonObject): void {
  const path = strayMask(values);
  if (path) throw new UserFacingError(localized('runSecretNeeded', { field: fieldAt(path) }));
}

/** Adds the secrets that were typed in this round, and gives the round if there were any. */
function keepSecrets(secrets: Secrets, round: number, real: JsonObject, masked: JsonObject): number | undefined {
  const typed = secretsIn(real, masked);
  if (!typed.length) return undefined;
  secrets[round] = typed;
  return round;
}

/** Records the yes to a handler's question. */
function yesTo({ question, answers = [], round }: CallRecord, secrets: Secrets, payload?: JsonObject): Patch {
  if (!question || question.retype) return {};
  if (!question.yesOnly) return { confirmation: { confirmed: true, ...(payload && { payload }) } };
  const given = payload ?? {};
  refuseMask(given);
  const masked = maskSecrets(given, question.schema, question.payload);
  const typedIn = keepSecrets(secrets, round!, given, masked);
  return { answers: [...answers, { question, payload: masked, ...(typedIn && { typedIn }) }] };
}

async function approve(
  run: TurnContext,
  batch: Batch,
  record: CallRecord,
  answer: CallDecision,
  secrets: Secrets,
): Promise<Step> {
  if (record.status === 'blocked') throw new UserFacingError(blockedNote(record.ui));
  // A call that is still open at its tool is past this check.
  if (!record.question?.held) {
    await refreshTool(run, record.name);
    if (run.tools.get(record.name)?.hash !== record.toolHash) return { patch: TOOL_CHANGED };
  }
  const tool = toolNamed(run.tools, record.name);
  const { parameters } = tool;
  const { proposed, round = 1 } = record;
  const sent = copy(answer.config ?? record.args, 'arguments');
  const asked = record.question?.payload;
  const payload = asked && copy(answer.payload ?? asked, 'payload');
  checkEdits(tool, record, sent, payload);

  const plain = forgetSecrets(sent, parameters, proposed);
  const isSameCall = equal(plain, forgetSecrets(record.args, parameters, proposed));
  // Earlier answers were about the earlier arguments.
  const answered = {
    ...(!isSameCall && { answers: undefined, confirmation: undefined }),
    ...yesTo(record, secrets, payload),
  };
  if (record.typedIn && !secrets[record.typedIn] && strayMask(sent)) {
    // They were typed for another process, or before a reload.
    const question = { hint: localized('runRetype').message, retype: true };
    const again = { round: round + 1, deadline: expiry(run), args: plain, typedIn: undefined, question };
    return { patch: { ...answered, ...again, status: 'pending' }, secrets };
  }

  const real = unmask(sent, secrets[record.typedIn!]);
  refuseMask(real);
  // In the page, a catalog may know of secrets that the tool does not. A server's record follows its own schema.
  const args = maskSecrets((!run.scope.user && answer.maskedConfig) || sent, parameters, proposed);
  const typedIn = equal(sent, record.args) ? record.typedIn : keepSecrets(secrets, round, real, args);

  const cleared = { tool, input: await parseInput(run, tool, real), secrets };
  const info = callInfo(run, batch, record.id);
  await permissionFor(run, cleared, info);
  const gate = await policyFor(run, cleared, info, true);
  if (gate.blocked) throw new UserFacingError(blockedNote(gate.ui));
  const confirmed = { ...answered, args, typedIn };
  const terms = await approvalFor(run, batch, cleared, info);
  if (!terms) return { patch: { ...confirmed, status: 'queued' }, cleared };
  return { patch: { ...confirmed, ...awaitApproval(run, batch, { ...record, ...confirmed, ui: gate.ui }, terms) } };
}

/** Makes every check again, on what will really run. The record gets a mask for each secret that the person typed. */
export async function approval(
  run: TurnContext,
  batch: Batch,
  record: CallRecord,
  answer: CallDecision,
): Promise<Step> {
  const secrets = { ...run.secrets.of(record) };
  try {
    return await approve(run, batch, record, answer, secrets);
  } catch (error) {
    const { code, ...said } = textOfError(error);
    throw new UserFacingError({ ...(code && { code }), ...scrub(said, secrets) });
  }
}
