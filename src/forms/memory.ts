import { equal, valueAt, type Json, type Path } from '../model/json/json.js';
import type { LocalizedText } from '../model/localized-text.js';
import type { Reading } from './reading.js';

/** Text as the person typed it, and what came of it. */
export interface Draft extends Reading {
  text: string;
  /** The date and time from before the typing began, whose style is kept. */
  replaced?: string;
}

/** What a form knows about one field beyond its value. It forms a tree beside the arguments. */
export class Memory {
  draft?: Draft;
  /** The index of the shape in use. It is kept, so that a control never changes under the person's hands. */
  shape?: number;
  /** The field has held a value that its usual control would change, so it keeps a plainer one. */
  plain?: boolean;
  /** The name being typed for a new key. */
  newName?: string;
  /** What the items of an empty list are like: those that it held, or those of the lists beside it. */
  examples?: Json[];
  /** The text has had line breaks, which a password field cannot hold. */
  hasLines?: boolean;
  /** Its list of choices is open, so its text is a search and no mistake. */
  isChoosing?: boolean;
  showsSecret?: boolean;
  showsAllHelp?: boolean;
  showsAllChildren?: boolean;
  /** The last value under each shape, so that stepping through a picker loses nothing. */
  readonly shelved = new Map<number, Json>();
  children = new Map<string | number, Memory>();

  child(step: string | number): Memory {
    if (!this.children.has(step)) this.children.set(step, new Memory());
    return this.children.get(step)!;
  }

  /** Forgets a child. The items after it in a list move up. */
  remove(step: string | number): void {
    this.children.delete(step);
    if (typeof step === 'string') return;
    this.children = new Map(
      [...this.children].map(([index, item]) => [Number(index) - Number(Number(index) > step), item]),
    );
  }

  /** Each place at or below this one whose text cannot be read, and why. */
  problems(path: Path = []): (LocalizedText & { path: Path })[] {
    if (this.draft?.problem) return [{ ...this.draft.problem, path }];
    return [...this.children].flatMap(([step, child]) => child.problems([...path, step]));
  }

  /** Drops the drafts of values that were changed from outside the form, and keeps the others. */
  follow(before: Json | undefined, after: Json | undefined): void {
    if (equal(before, after)) return;
    this.draft = this.shape = undefined;
    for (const [step, child] of this.children) child.follow(valueAt(before, [step]), valueAt(after, [step]));
  }
}
