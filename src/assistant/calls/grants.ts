// "Don't ask again": one person lets one tool run without a card, in one conversation.
import type { Tool } from '../tools/tool.js';
import type { CallRecord, Ledger, Scope } from './ledger.js';
import type { Patch } from './records.js';
import { forCall, type TurnContext } from './turn-context.js';

/** All of a conversation's grants are under one key, so that one read lists them. */
export const GRANTS_KEY = 'grants';
/** Each lost write means that another has won, so only a deleted conversation loses this many. */
const MAX_WRITES = 20;
/** The name of a pause that names no tool, and so may be about anything the next time. */
const UNNAMED = 'action';

type StoredGrant = {
  tool: string;
  /** Of the definition that the person saw. */
  hash?: string;
  /** The call on whose card it was given. */
  callId: string;
};

/** What decides whether a tool can be granted, and whether a grant is still for it. */
export type GrantableTool = Pick<Tool, 'name' | 'title' | 'remember' | 'risk'> & { hash?: string };

export const isGrantable = (tool: GrantableTool | undefined): tool is GrantableTool =>
  tool?.remember === true && tool.risk !== 'high' && tool.name !== UNNAMED;

/** The page's own ledger keeps none, so a tool that runs there always asks. */
export const keepsGrants = (ledger: Ledger): boolean => !!ledger.findState && !!ledger.saveState;

/** A handler's question is no offer, whatever the call's own card had. */
export const offersGrant = ({ grantable, question }: CallRecord): boolean => !!grantable && !question;

async function read(ledger: Ledger, scope: Scope): Promise<{ version: number; grants: StoredGrant[] }> {
  const { version = 0, value = [] } = (await ledger.findState?.(scope, GRANTS_KEY)) ?? {};
  return { version, grants: value as StoredGrant[] };
}

/** Drops the grants that `isDropped` picks, and adds others, in one conditional write. */
async function change(
  ledger: Ledger,
  scope: Scope,
  isDropped: (grant: StoredGrant) => boolean,
  added: StoredGrant[] = [],
): Promise<void> {
  for (let writes = 0; writes < MAX_WRITES; writes++) {
    const { version, grants } = await read(ledger, scope);
    if (!added.length && !grants.some(isDropped)) return;
    const value = [...grants.filter((grant) => !isDropped(grant)), ...added];
    if (await ledger.saveState!(scope, GRANTS_KEY, { version: version + 1, value })) return;
  }
  throw new Error(`The grants of conversation ${scope.conversationId} could not be written.`);
}

/** The tools that run without a card in a conversation, in the order in which they were granted. */
export async function grantedTools(
  ledger: Ledger,
  scope: Scope,
  tools: readonly GrantableTool[],
): Promise<GrantableTool[]> {
  const { grants } = await read(ledger, scope);
  return grants.flatMap(({ tool, hash }) => tools.find((each) => each.name === tool && each.hash === hash) ?? []);
}

export const revokeGrant = (ledger: Ledger, scope: Scope, name: string): Promise<void> =>
  change(ledger, scope, ({ tool }) => tool === name);

async function grantFor({ ledger, scope }: TurnContext, { name, hash }: Tool): Promise<StoredGrant | undefined> {
  const grant = (await read(ledger, scope)).grants.find(({ tool }) => tool === name);
  if (!grant || grant.hash === hash) return grant;
  // It was for another definition, and stays void if the tool changes back.
  await change(ledger, scope, (other) => other.callId === grant.callId);
  return undefined;
}

/**
 * For a call whose card is all that stands in its way: the grant that it runs under, or else whether its card offers one.
 * Where the ledger cannot say, the person is asked.
 */
export async function grantTermsOf(run: TurnContext, tool: Tool): Promise<Pick<Patch, 'grantedBy' | 'grantable'>> {
  if (!isGrantable(tool) || !keepsGrants(run.ledger)) return {};
  const grant = await grantFor(run, tool).catch(run.onError);
  return grant ? { grantedBy: grant.callId } : { grantable: true };
}

/**
 * Keeps the grants that the person asked for with these calls, which this exchange has just claimed. So a decision that
 * comes again cannot bring back a grant that was revoked. If it fails, the calls still run, and the next ones ask.
 */
export async function keepGrants(run: TurnContext, claimed: readonly CallRecord[]): Promise<void> {
  const offered = claimed.filter(
    (record) => offersGrant(record) && isGrantable(forCall(run, record.id).tools.get(record.name)),
  );
  const byTool = new Map(
    offered.map(({ name, toolHash, id }) => [name, { tool: name, callId: id, ...(toolHash && { hash: toolHash }) }]),
  );
  if (!byTool.size) return;
  await change(run.ledger, run.scope, ({ tool }) => byTool.has(tool), [...byTool.values()]).catch(run.onError);
}
