import { expect } from '@open-wc/testing';
import { valueAt, type Json, type JsonObject, type Path } from '../../../src/model/json/json.js';
import { roundTrips, type Edit } from './round-trip.js';

const BATCH = 36;
const TEXTS = ['first', 'second', 'app=web', 'app=db'];

const tools = (await (await fetch('/tool-schemas.json')).json()) as { name: string; inputSchema: JsonObject }[];

/** Makes up arguments for a schema. It shares no code with the form, so that the two cannot share a mistake. */
class Sample {
  readonly edits: Edit[] = [];
  readonly freeForm: string[] = [];
  readonly config: JsonObject;

  constructor(
    readonly root: JsonObject,
    readonly onlyRequired = false,
  ) {
    this.config = this.object(root, []);
  }

  branches(schema: JsonObject): JsonObject[] {
    if (schema.$ref) return this.branches(valueAt(this.root, String(schema.$ref).split('/').slice(1)) as JsonObject);
    const union = (schema.anyOf ?? schema.oneOf) as JsonObject[] | undefined;
    return union?.filter(({ type }) => type !== 'null').flatMap((branch) => this.branches(branch)) ?? [schema];
  }

  object(schema: JsonObject, path: Path): JsonObject {
    const map = typeof schema.additionalProperties === 'object' ? { key: schema.additionalProperties } : {};
    const entries = Object.entries({ ...(schema.properties as JsonObject), ...map }).filter(
      ([key]) => !this.onlyRequired || (schema.required as string[] | undefined)?.includes(key),
    );
    return Object.fromEntries(entries.map(([key, part]) => [key, this.value(part as JsonObject, [...path, key])]));
  }

  value(source: JsonObject, path: Path): Json {
    const schema = this.branches(source)[0]!;
    const type = String([schema.type].flat()[0]).toLowerCase();
    const either = (from: Json, to?: Json): Json => {
      if (to !== undefined) this.edits.push({ path, to });
      return from;
    };
    if (schema.const !== undefined) return schema.const;
    if (schema.enum) return either(...(schema.enum as [Json, Json]));
    if (type === 'boolean') return either(false, true);
    if (type === 'number' || type === 'integer')
      return either(Number(schema.minimum ?? 1), Number(schema.minimum ?? 1) + 1);
    if (type === 'string')
      return either(...(TEXTS.filter((text) => text.match(String(schema.pattern ?? ''))) as [Json, Json]));
    if (type === 'array') {
      // One item for each branch of a union, so that every branch is drawn.
      const branches = this.branches((schema.items ?? {}) as JsonObject);
      if (branches[0]!.enum) return (branches[0]!.enum as Json[]).slice(0, 1);
      return branches.map((branch, index) => this.value(branch, [...path, index]));
    }
    if (Object.keys({ ...(schema.properties as JsonObject), ...(schema.additionalProperties as JsonObject) }).length) {
      return this.object(schema, path);
    }
    this.freeForm.push(`field-tool-${path.join('.')}`);
    return either({ any: [1, null] }, { other: 'thing' });
  }
}

describe('the schemas of real tools', () => {
  if (!tools.length) it.skip('are skipped, because TOOL_SCHEMAS names no file of them');

  for (let start = 0; start < tools.length; start += BATCH) {
    const batch = tools.slice(start, start + BATCH);
    const range = `${start + 1} to ${start + batch.length} of ${tools.length}`;
    const trips = (onlyRequired: boolean) =>
      batch.map(({ name, inputSchema: schema }) => ({ name, schema, ...new Sample(schema, onlyRequired) }));

    it(`${range}: required arguments come back equal, with no default filled in`, () => roundTrips(trips(true)));

    it(`${range}: all arguments come back equal, and only free-form values are edited as JSON`, () => {
      const full = trips(false);
      return roundTrips(full, (form, index) => {
        const editors = [...form.root.querySelectorAll<HTMLElement>('.form-json textarea')];
        expect(
          editors.map((editor) => editor.dataset.testid),
          full[index]!.name,
        ).to.have.members(full[index]!.freeForm);
      });
    });

    it(`${range}: one edit changes that one value`, () =>
      roundTrips(
        trips(false).map((trip, index) => {
          const depth = Math.max(...trip.edits.map(({ path }) => path.length));
          const deepest = trip.edits.filter(({ path }) => path.length === depth);
          return { ...trip, edit: deepest[index % deepest.length] };
        }),
      ));
  }
});
