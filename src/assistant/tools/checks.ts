import type { CardInput } from '../../model/card/card.js';
import { equal, isNumeric, own, type Json, type JsonObject } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import { changedKeys, lockedKey } from '../../model/request/edits.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { validate } from '../../validation/index.js';
import { readOnlyEdit } from '../../validation/read-only.js';
import type { Reporter } from '../shared/reporter.js';
import { localized } from '../shared/strings.js';
import { guarded } from './guarded.js';
import { badArgument, fieldAt } from './parse-input.js';
import type { StoredQuestion } from './stored-question.js';
import type { CallInfo, Tool } from './tool.js';
import { scrub, type Secrets } from './typed-secrets.js';

/** A call whose arguments are valid. */
export interface Cleared {
  tool: Tool;
  input: unknown;
  /** What the person typed for it that must not be kept or told. */
  secrets?: Secrets;
}

export function toolNamed(tools: ReadonlyMap<string, Tool>, name: string): Tool {
  const tool = tools.get(name);
  if (!tool) throw new UserFacingError(localized('runUnknownTool', { name }));
  return tool;
}

/** Brings a tool up to date with its source, if it has one. */
export async function refreshTool(run: Reporter & { tools: ReadonlyMap<string, Tool> }, name: string): Promise<void> {
  const source = run.tools.get(name)?.source;
  if (source) await guarded(run, `The source of ${name}`, () => source.refresh(), localized('runToolAway'));
}

/** Anything but a clear "allow" or "ask" denies, by throwing a {@link UserFacingError}. */
export async function permissionFor(
  reporter: Reporter,
  { tool, input }: Cleared,
  call: CallInfo,
): Promise<'allow' | 'ask'> {
  const check = (): ReturnType<NonNullable<Tool['permission']>> =>
    tool.permission ? tool.permission(input, call) : 'allow';
  const answer = await guarded(reporter, `The permission of ${tool.name}`, check, localized('runDenied'));
  if (answer !== 'allow' && answer !== 'ask') throw new UserFacingError(localized('runDenied'));
  return answer;
}

/** Whether a call needs the person, and the card to show them. */
export interface ConfirmationPolicy {
  asks: boolean;
  blocked?: boolean;
  ui?: CardInput;
}

export async function policyFor(
  reporter: Reporter,
  cleared: Cleared,
  call: CallInfo,
  mustAsk: boolean,
): Promise<ConfirmationPolicy> {
  const { tool, input, secrets } = cleared;
  const { suggestConfirmation: suggest = Boolean(tool.suggestConfirmationUI) || tool.risk === 'high' } = tool;
  try {
    return await guarded(reporter, `The card of ${tool.name}`, async (): Promise<ConfirmationPolicy> => {
      const asks = mustAsk || (typeof suggest === 'function' ? await suggest(input, call) : suggest);
      if (!asks || !tool.suggestConfirmationUI) return { asks };
      const { success, ui } = await tool.suggestConfirmationUI(input, call);
      // A card is checked when it is drawn.
      const card: unknown = ui && scrub(toJson(ui, 'ui'), secrets);
      return { asks, blocked: !success, ui: card as CardInput | undefined };
    });
  } catch (error) {
    // An error may quote an argument, so it goes where it is shown as plain text.
    const message = scrub(textOfError(error).message, secrets).replaceAll('{', '{{');
    return {
      asks: true,
      blocked: true,
      ui: { type: 'card', children: [{ type: 'alert', variant: 'error', message }] },
    };
  }
}

/** The words at the top of a card, for those who cannot see it. */
export function cardText(ui: CardInput | undefined): string {
  const { title, content, children } = (ui ?? {}) as { title?: unknown; content?: unknown; children?: unknown };
  const texts = Array.isArray(children) ? children.map((child: { message?: unknown } | null) => child?.message) : [];
  return [title, content, ...texts]
    .filter((text) => typeof text === 'string')
    .map((text) => text.trim())
    .join(' – ');
}

export function blockedNote(ui: CardInput | undefined): ReturnType<typeof localized> {
  const cause = cardText(ui);
  return cause ? localized('runBlockedBecause', { cause }) : localized('runBlocked');
}

const kindOf = (value: Json | undefined): string =>
  isNumeric(value) ? 'number' : Array.isArray(value) ? 'list' : value === null ? 'null' : typeof value;

function refuseReadOnly(schema: JsonObject, before: JsonObject, after: JsonObject): void {
  const path = equal(before, after) ? undefined : readOnlyEdit(schema, before, after);
  if (path) throw new UserFacingError(localized('runLocked', { field: fieldAt(path) }));
}

/** Throws where an edit changes a locked argument, or gives a payload another shape than was asked for. */
export function checkEdits(
  tool: Tool,
  shown: { args: JsonObject; question?: StoredQuestion },
  args: JsonObject,
  payload: JsonObject | undefined,
): void {
  const { payload: asked, schema, yesOnly } = shown.question ?? {};
  const locked = lockedKey(asked || yesOnly ? false : tool.editable, changedKeys(shown.args, args));
  if (locked !== undefined) throw new UserFacingError(localized('runLocked', { field: locked }));
  refuseReadOnly(tool.parameters, shown.args, args);

  if (!asked || !payload) return;
  if (schema) {
    const issue = validate(schema, payload, asked).find(({ warning }) => !warning);
    if (issue) throw new UserFacingError(badArgument(issue.path, issue));
    return refuseReadOnly(schema, asked, payload);
  }
  const odd = changedKeys(asked, payload).find(
    (key) => own(asked, key) !== null && kindOf(own(asked, key)) !== kindOf(own(payload, key)),
  );
  if (odd !== undefined) throw new UserFacingError(localized('runBadPayload', { field: odd }));
}
