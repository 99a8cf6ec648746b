import { awaiting, startingValue, withValue } from '../../forms/edits.js';
import { buildForm, type Arguments, type Field } from '../../forms/field.js';
import { Memory, type Draft } from '../../forms/memory.js';
import { canShow } from '../../forms/shape.js';
import type { Formats } from '../../model/card/argument-formats.js';
import { equal, type Json, type JsonObject, type Path } from '../../model/json/json.js';
import type { Values } from '../../model/localized-text.js';
import type { Issue } from '../../validation/issues.js';
import { listIn } from '../../validation/schema.js';
import type { RenderContext } from '../shared/render-context.js';
import { controlIn, selectOneLine } from './focus.js';
import { strings } from './strings.js';

/** Draws the fields that have choices. Its code loads only for a call that has some. */
export interface FormChoices {
  has: (path: Path) => boolean;
  render(editor: Editor, field: Field, isInvalid: () => boolean): unknown;
}

/** What the card tells a form on each render. */
export interface FormProps extends Arguments {
  callKey: string;
  /** The formats of the arguments as proposed, whose currency may have been another. */
  originalFormats?: Formats;
  /** The person has revealed the call's secrets. */
  revealsSecrets?: boolean;
  /** A payload is the person's to fill in, so a value that is missing there is no fault of the proposal. */
  editsPayload?: boolean;
  choices?: FormChoices;
  /** The slots that the host has filled. */
  slots: string[];
  /** Gets a new object each time that the arguments change. */
  onChange(value: JsonObject): void;
}

let editors = 0;

/** Typed text that cannot be read. */
export interface Unread {
  issues: Issue[];
  /** The arguments, with a question mark for each such value. */
  value: JsonObject;
}

/** The state of one form, and the changes that its controls can make. */
export class Editor {
  /** Confirm was tried, so fields that are merely not filled in yet show their messages too. */
  revealed = false;
  readonly #prefix = `form${editors++}`;
  readonly #memory = new Memory();
  #props?: FormProps;
  #received?: JsonObject;

  constructor(readonly view: RenderContext) {}

  /** Takes the card's word on the arguments. Between renders, the card may not have caught up with an edit. */
  receive(props: FormProps, isRender = true): void {
    const value = !isRender && props.value === this.#received ? this.#props!.value : props.value;
    this.#memory.follow(this.#props?.value, value);
    this.#received = props.value;
    this.#props = { ...this.#props, ...props, value };
  }

  get props(): FormProps {
    return this.#props!;
  }

  /** A field's own button has the last word over the card's. */
  masks({ secret, memory }: Field): boolean {
    return secret && !(memory.showsSecret ?? this.props.revealsSecrets);
  }

  unread(): Unread | undefined {
    const issues = this.#memory.problems();
    const value = issues.reduce<Json | undefined>((all, { path }) => withValue(all, path, '?'), this.#props!.value);
    return issues.length ? { issues, value: value as JsonObject } : undefined;
  }

  fields(): Field | undefined {
    const props = this.#props;
    const hasHostControl = (path: Path): boolean => props!.slots.includes(this.testId(path));
    return props && buildForm({ ...props, hasHostControl, hasChoices: props.choices?.has }, this.#memory);
  }

  isDrawn(path: Path): boolean {
    return !!path.reduce((field, step) => field?.children.find((child) => child.path.at(-1) === step), this.fields());
  }

  translate(code: keyof typeof strings, values?: Values): string {
    return this.view.translate(strings, code, values);
  }

  /** An element id. Keys can hold spaces and dots, which must neither split a list of ids nor collide. */
  id(path: Path, part = ''): string {
    const escape = (step: string | number): string => String(step).replace(/\W/g, (char) => `%${char.charCodeAt(0)};`);
    return `${[this.#prefix, ...path.map(escape)].join('.')}-${part}`;
  }

  testId(path: Path): string {
    return `field-${this.#props!.callKey}-${path.join('.')}`;
  }

  /** Keeps typed text, and passes on its value if it has one. */
  type(field: Field, draft: Draft): void {
    field.memory.draft = draft;
    if (!draft.problem) this.#change(field.path, draft.value);
    // On the way to "2k" the value was 2. That must not outlive the text, in another tab or after a reload.
    else if (field.compared && canShow(field.shape, field.original)) this.#change(field.path, field.original);
    else this.view.requestUpdate();
  }

  /** Replaces a value, along with any text typed for it. */
  set({ memory, path }: Field, value: Json | undefined): void {
    memory.draft = undefined;
    memory.children.clear();
    this.#change(path, value);
  }

  /** Gives a field a value that may be of another shape. Its control starts afresh. */
  replace({ parent, path }: Field, value: Json | undefined): void {
    parent!.memory.children.set(path.at(-1)!, new Memory());
    this.#change(path, value);
  }

  /** Moves to the shape with this index, to null, or to no value at all. */
  pick(field: Field, choice: number | null | undefined): void {
    const { memory, value } = field;
    if (value !== undefined && value !== null) memory.shelved.set(memory.shape!, value);
    if (typeof choice !== 'number') return this.set(field, choice);
    const next = memory.shelved.get(choice) ?? startingValue(field.shapes[choice]!, value);
    memory.shape = choice;
    memory.plain = false;
    this.set(field, next ?? null);
    if (next === undefined) memory.draft = awaiting();
  }

  /** Adds an item to a list, or a key to a group, and returns its path. */
  add(field: Field, step: string | number, value: Json, memory: Memory): Path {
    field.memory.children.set(step, memory);
    field.memory.draft = field.memory.newName = undefined;
    const path = [...field.path, step];
    this.#change(path, value);
    return path;
  }

  /** Takes an item out of its list, and returns the path of what should have the focus next. */
  remove({ parent, path }: Field): Path {
    const index = Number(path.at(-1));
    const last = listIn(parent!.value).length - 2;
    parent!.memory.remove(index);
    parent!.memory.examples = listIn(parent!.value);
    this.#change(path, undefined);
    return last < 0 ? parent!.path : [...parent!.path, Math.min(index, last)];
  }

  /** Focuses a field's control once the card has drawn it. */
  async focus(inside: EventTarget | null, path: Path, part?: string): Promise<void> {
    const root = (inside as Node).getRootNode() as ShadowRoot;
    this.view.requestUpdate();
    await (root.host as { updateComplete?: Promise<unknown> } | undefined)?.updateComplete;
    // The field is gone if it was an entry that has been taken out.
    const target = root.getElementById(this.id(path, part)) ?? root.getElementById(this.id(path.slice(0, -1)));
    if (!target) return;
    const control = controlIn(target);
    control.focus();
    selectOneLine(control);
  }

  #change(path: Path, value: Json | undefined): void {
    const props = this.#props!;
    const next = withValue(props.value, path, value) as JsonObject;
    if (!equal(next, props.value)) {
      // A second change may come before the card has passed this one back.
      this.#props = { ...props, value: next };
      props.onChange(next);
    }
    this.view.requestUpdate();
  }
}
