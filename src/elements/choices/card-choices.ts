import type { CallState } from '../../conversation/state/card-state.js';
import type { Memory } from '../../forms/memory.js';
import { valueText, withoutIndexes } from '../../model/card/bindings.js';
import { equal, isNumeric, stringify } from '../../model/json/json.js';
import type { Choice, ChoiceSearch, ValueLabel } from '../../model/request/choices.js';
import type { CardLink } from '../context.js';
import type { FormChoices } from '../form/editor.js';
import type { RenderContext } from '../shared/render-context.js';
import { Combobox } from './combobox.js';
import { choiceAt, foundLabels, labelsOf, placesOf, type ValuePlace } from './labels.js';
import { search, sourceOf } from './sources.js';

/** A long list of ids must not become a flood of requests. */
const MOST_LOOKUPS = 20;

/** The choices of one card: its searchable fields, and the labels of its values. */
export class CardChoices {
  /** Grows when a label comes by itself, which changes the card under the person. */
  changes = 0;

  #link!: CardLink;
  #hasNewPick = false;
  /** By the call's key. */
  readonly #found = new Map<string, readonly ValueLabel[]>();
  readonly #lookedUp = new Set<string>();
  readonly #boxes = new WeakMap<Memory, Combobox>();
  readonly #view: RenderContext;

  constructor(view: RenderContext) {
    this.#view = view;
  }

  /** Takes the card that is to be drawn next, and looks for the labels that it lacks. */
  prepare(link: CardLink): void {
    this.#link = link;
    // By now the card has the picked value. An intent cannot be sent while it is being drawn.
    if (this.#hasNewPick) queueMicrotask(() => this.keepLabels());
    this.#hasNewPick = false;
    for (const row of link.confirmation.rows) {
      const { key, choices } = row.call;
      if (this.#found.has(key)) foundLabels.set(row.call, this.#found.get(key)!);
      // A card may be about to take the place of such a row.
      if (!choices || row.status === 'preparing' || row.status === 'queued') continue;
      const searched = placesOf(row).flatMap((place) => {
        const source = sourceOf(link, row.call, place.name);
        return typeof source === 'function' ? { place, source } : [];
      });
      for (const { place, source } of searched.slice(0, MOST_LOOKUPS)) void this.#lookUp(row, place, source);
    }
  }

  /** Puts what the searches found into the card's state, so that it outlasts a reload. */
  keepLabels(): void {
    for (const row of this.#link.confirmation.rows) {
      const labels = this.#found.has(row.call.key) ? labelsOf(row) : row.labels;
      if (labels && !equal(labels, row.labels ?? [])) this.#link.act({ type: 'label', key: row.call.key, labels });
    }
  }

  /** What the form of one call needs. */
  forForm({ call }: CallState): FormChoices {
    const sourceAt = (name: string): ReturnType<typeof sourceOf> => sourceOf(this.#link, call, name);
    return {
      has: (path) => !!sourceAt(path.join('.')),
      render: (editor, field, isInvalid) => {
        const name = field.path.join('.');
        if (!this.#boxes.has(field.memory)) this.#boxes.set(field.memory, new Combobox());
        return this.#boxes.get(field.memory)!.render({
          editor,
          field,
          isInvalid,
          source: sourceAt(name)!,
          onPick: (choice) => {
            this.#learn(call.key, name, choice);
            this.#hasNewPick = true;
          },
        });
      },
    };
  }

  /** A host's search may know the value itself, or else list it among those that it offers first. */
  async #lookUp(row: CallState, place: ValuePlace, source: ChoiceSearch): Promise<void> {
    const { name, value } = place;
    const id = stringify([row.call.key, withoutIndexes(name), value]);
    if (value === null || value === '' || this.#lookedUp.has(id) || choiceAt(row, place)) return;
    this.#lookedUp.add(id);
    for (const query of typeof value === 'string' || isNumeric(value) ? [valueText(value), ''] : ['']) {
      // Without its label, the value is still there to read.
      const choices = await search(source, query).catch(() => undefined);
      if (!choices) return;
      const choice = choices.find((each) => equal(each.value, value));
      if (!choice) continue;
      this.#learn(row.call.key, name, choice);
      if (choice.label !== valueText(value)) this.changes++;
      return this.#view.requestUpdate();
    }
  }

  #learn(key: string, name: string, choice: Choice): void {
    const labels = [{ name, ...choice }, ...(this.#found.get(key) ?? [])];
    this.#found.set(key, labels);
    const row = this.#link.confirmation.rows.find(({ call }) => call.key === key);
    if (row) foundLabels.set(row.call, labels);
  }
}
