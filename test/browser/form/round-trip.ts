import { expect, fixtureCleanup } from '@open-wc/testing';
import { stringify, valueAt, type Json, type JsonObject, type Path } from '../../../src/model/json/json.js';
import { openForm, type FormHarness } from './harness.js';

/** A value in the arguments, and another that its schema allows. */
export interface Edit {
  path: Path;
  to: Json;
}

export interface Trip {
  name: string;
  schema?: JsonObject;
  config: JsonObject;
  edit?: Edit;
}

async function enter(form: FormHarness, { path, to }: Edit): Promise<void> {
  const name = path.join('.');
  const control = form.field(name);
  const text = typeof to === 'string' ? to : stringify(to);
  if (control.type === 'checkbox') control.click();
  else if (control.localName === 'select') await form.choose(name, text);
  else await form.fill(name, text);
}

/** Writes JSON with one value swapped, without the form's own code for that. */
function swapped(value: Json, [step, ...rest]: Path, to: Json): Json {
  if (step === undefined) return to;
  const inner = swapped(valueAt(value, [step])!, rest, to);
  return Array.isArray(value) ? value.with(Number(step), inner) : { ...(value as JsonObject), [step]: inner };
}

/** Opens a form for each trip, makes its edit, confirms, and compares the text that is sent. */
export async function roundTrips(trips: Trip[], inspect?: (form: FormHarness, index: number) => void): Promise<void> {
  // Many at once, since Confirm wakes only half a second after a card appears.
  const forms = await Promise.all(trips.map(({ config, schema }) => openForm(config, undefined, { schema })));
  await Promise.all(
    trips.map(async ({ name, config, edit }, index) => {
      const form = forms[index]!;
      inspect?.(form, index);
      if (edit) await enter(form, edit);
      await form.confirm();
      const expected = edit ? swapped(config, edit.path, edit.to) : config;
      expect(form.sent?.configsJson, form.sent ? name : `${name}: ${form.text}`).to.equal(
        stringify({ tool: expected }),
      );
    }),
  );
  fixtureCleanup();
}
