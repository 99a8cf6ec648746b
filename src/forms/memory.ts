import { equal, valueAt, type Json } from '../model/json.js';
import type { Reading } from './reading.js';

/** Text as the person typed it, and what came of it. */
export interface Draft extends Reading {
  text: string;
  /** What followed the seconds of a date and time before the typing began. */
  suffix?: string;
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

  /** Drops the drafts of values that were changed from outside the form, and keeps the others. */
  follow(before: Json | undefined, after: Json | undefined): void {
    if (equal(before, after)) return;
    this.draft = this.shape = undefined;
    for (const [step, child] of this.children) child.follow(valueAt(before, [step]), valueAt(after, [step]));
  }
}
