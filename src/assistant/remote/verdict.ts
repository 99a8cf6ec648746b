// Turns the records of a decided pause into the one answer that its agent gets.
import { equal, type JsonObject } from '../../model/json/json.js';
import { asOutcome } from '../../model/localized-text.js';
import type { CancelCause, Decision, Verdict } from '../../model/request/decision.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { approvalEnding } from '../calls/approval-news.js';
import type { Job } from '../calls/job.js';
import type { CallRecord } from '../calls/ledger.js';
import { updateCallIf, type Patch } from '../calls/records.js';
import { callInfo, forCall, type TurnContext } from '../calls/turn-context.js';
import { localized as runNote } from '../shared/strings.js';
import { permissionFor, toolNamed } from '../tools/checks.js';
import { fieldAt } from '../tools/parse-input.js';
import type { Rule } from '../tools/rules.js';
import { strayMask, unmask, type Secrets } from '../tools/typed-secrets.js';
import type { AgentCall, Pause } from './pause.js';
import { ruledCall } from './ruled-tool.js';
import { localized } from './strings.js';

export const isQueued = ({ status }: CallRecord): boolean => status === 'queued';

const secretsOf = (run: TurnContext, { record, claim }: Job): Secrets => claim?.secrets ?? run.secrets.of(record);

/** The arguments and the payload that the person approved, with what they typed into hidden fields. */
function valuesOf(
  { args, typedIn, answers }: CallRecord,
  secrets: Secrets,
): { config: JsonObject; payload?: JsonObject } {
  const answer = answers?.at(-1);
  const payload = answer && unmask(answer.payload, secrets[answer.typedIn!]);
  return { config: unmask(args, secrets[typedIn!]), ...(payload && { payload }) };
}

/** Why a call that waited for the rest of its pause cannot start after all, if that is so. */
async function obstacleTo(run: TurnContext, pause: Pause, job: Job): Promise<Patch | undefined> {
  const { config, payload = {} } = valuesOf(job.record, secretsOf(run, job));
  const { id, name } = job.record;
  const own = forCall(run, id);
  try {
    const lost = strayMask(config) ?? strayMask(payload);
    if (lost) throw new UserFacingError(runNote('runSecretNeeded', { field: fieldAt(lost) }));
    const cleared = { tool: toolNamed(own.tools, name), input: config };
    if (!job.claim) await permissionFor(own, cleared, callInfo(run, pause, id));
    return undefined;
  } catch (error) {
    return { status: 'skipped', display: asOutcome(textOfError(error)) };
  }
}

/** Marks as `running` the approved calls that can start. Only those are approved in the answer. */
export async function startApproved(run: TurnContext, pause: Pause, jobs: Job[]): Promise<Job[]> {
  const patches = new Map<string, Patch | undefined>();
  for (const job of jobs) if (isQueued(job.record)) patches.set(job.record.id, await obstacleTo(run, pause, job));

  const required = pause.calls.filter(({ id, name }) => forCall(run, id).tools.get(name)?.cardFields?.required);
  const canStart = (id: string): boolean =>
    patches.has(id) &&
    !patches.get(id) &&
    (pause.calls.find((call) => call.id === id)?.dependsOn ?? []).every(canStart);
  const start = (id: string): Patch =>
    canStart(id) && required.every((call) => canStart(call.id))
      ? { status: 'running', deadline: Date.now() + run.lease, display: undefined }
      : (patches.get(id) ?? { status: 'skipped', display: asOutcome(localized('runNeedsOther')) });

  return Promise.all(
    jobs.map(async (job) => {
      const { record } = await updateCallIf(run.ledger, job.record, isQueued, start(job.record.id));
      return { ...job, record };
    }),
  );
}

/** Why a call is not approved, in the person's words or else in ours. */
const reasonFor = (record: CallRecord): string | undefined =>
  record.reason ?? approvalEnding(record) ?? record.display?.text;

function decisionOn(call: AgentCall, record: CallRecord, secrets: Secrets, rule?: Rule): Decision {
  const { key, answers, payload: asked } = ruledCall(call, rule);
  const approved = record.status === 'running';
  const answer = answers?.[approved ? 'confirm' : 'decline'];
  const about = { key, name: call.name, id: call.agentId, approved, ...(answer !== undefined && { answer }) };
  if (!approved) return { ...about, config: call.args, payload: asked, edited: false, reason: reasonFor(record) };

  const { config, payload } = valuesOf(record, secrets);
  const storedPayload = record.answers?.at(-1)?.payload;
  return {
    ...about,
    config,
    payload,
    edited: !equal(config, call.args) || !equal(payload, asked),
    ...(!equal(config, record.args) && { maskedConfig: record.args }),
    ...(!equal(payload, storedPayload) && { maskedPayload: storedPayload }),
  };
}

/** `jobs` come from {@link startApproved}, in the order of the pause's calls. */
export function verdictOn(
  run: TurnContext,
  pause: Pause,
  jobs: Job[],
  { rules, cause = 'declined' }: { rules: ReadonlyMap<string, Rule>; cause?: CancelCause },
): Verdict {
  const decisions = pause.calls.map((call, index) => {
    const job = jobs[index]!;
    return decisionOn(call, job.record, secretsOf(run, job), rules.get(call.name));
  });
  if (decisions.some(({ approved }) => approved)) return { requestId: pause.request.id, decisions };
  const hasExpired = jobs.some(({ record }) => record.status === 'expired');
  return { requestId: pause.request.id, decisions, cause: hasExpired ? 'expired' : cause };
}
