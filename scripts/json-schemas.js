import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { configSchema } from '../src/cli/config/schema.js';
import { blockSchemas } from '../src/model/card/card-schema.js';
import { formatSchema } from '../src/model/card/format-schema.js';
import { presentationSchema, requestSchema } from '../src/model/request/request-schema.js';

const text = { type: 'string' };
const texts = { type: 'array', items: text };
const binding = { type: 'string', pattern: '^\\{[^{}]+\\}$' };
const block = { $ref: '#/definitions/block' };

/** JSON Schema for the hand-written checks, by what each says that it expects. */
const CUSTOM = {
  'a value': {},
  'an object': { type: 'object' },
  'a card': block,
  'formats by argument': { type: 'object', additionalProperties: { $ref: '#/definitions/format' } },
  'choices by argument': {
    type: 'object',
    additionalProperties: {
      type: 'array',
      items: { type: 'object', required: ['value', 'label'], properties: { value: {}, label: text } },
    },
  },
  'an object whose confirm and decline differ': {
    type: 'object',
    properties: { confirm: {}, decline: {} },
    additionalProperties: false,
  },
  'a list of keys': texts,
  "a tool's name": { type: 'string', pattern: '\\S' },
  'true, false or a list of argument names': { anyOf: [{ type: 'boolean' }, texts] },
  'a three-letter code such as EUR, or a binding': { anyOf: [{ type: 'string', pattern: '^[A-Z]{3}$' }, binding] },
  'a whole number below 20': { type: 'integer', minimum: 0, maximum: 19 },
  'a list of lists or objects, or a binding': {
    anyOf: [{ type: 'array', items: { type: ['array', 'object'] } }, binding],
  },
};

/** The clean spelling of what a schema accepts. The widget forgives more, but an editor should point out a typo. */
function convert(schema) {
  const { $schema, ...converted } = z.toJSONSchema(schema, {
    target: 'draft-7',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const { type, params } = zodSchema._zod.def;
      if (type !== 'custom') return;
      if (!(params.expected in CUSTOM)) throw new Error(`Add "${params.expected}" to scripts/json-schemas.js.`);
      Object.assign(jsonSchema, CUSTOM[params.expected]);
    },
  });
  return converted;
}

function allowStrings(list) {
  list.items = { anyOf: [text, list.items] };
}

function blockDefinitions() {
  const children = { type: 'array', items: block };
  const types = Object.keys(blockSchemas);
  const blocks = Object.fromEntries(types.map((type) => [type, convert(blockSchemas[type])]));
  for (const type of types) Object.assign(blocks[type].properties, { type: { const: type }, $schema: text });
  blocks.card.properties.children = children;
  allowStrings(blocks.table.properties.columns);
  return {
    ...blocks,
    format: convert(formatSchema),
    block: {
      type: 'object',
      required: ['type'],
      if: { required: ['uiData'] },
      then: { properties: { type: text, uiData: text, children } },
      else: {
        properties: { type: { enum: types } },
        allOf: types.map((type) => ({
          if: { properties: { type: { const: type } } },
          then: { $ref: `#/definitions/${type}` },
        })),
      },
    },
  };
}

/** A config file as it is written: with a card's schema for `ui`, and `${NAME}` in place of any text. */
function configFile() {
  const schema = z.toJSONSchema(configSchema, {
    target: 'draft-7',
    io: 'input',
    override({ jsonSchema }) {
      if (jsonSchema.type !== 'string' || !(jsonSchema.minLength > 1)) return;
      jsonSchema.anyOf = [{ minLength: jsonSchema.minLength }, { pattern: '\\$\\{' }];
      delete jsonSchema.minLength;
    },
  });
  schema.properties.tools.additionalProperties.properties.ui = block;
  // VS Code reads these two.
  return { ...schema, allowComments: true, allowTrailingCommas: true };
}

/** JSON Schemas for editors, by name. */
export function jsonSchemas() {
  const request = convert(requestSchema);
  request.properties.$schema = text;
  allowStrings(request.properties.tools);
  const catalog = { type: 'object', properties: { $schema: text }, additionalProperties: convert(presentationSchema) };
  const common = { $schema: 'http://json-schema.org/draft-07/schema#', definitions: blockDefinitions() };
  return {
    card: { ...common, allOf: [block] },
    request: { ...common, ...request },
    catalog: { ...common, ...catalog },
    config: { ...common, ...configFile() },
  };
}

/** Writes each of them as `NAME.schema.json`. */
export async function writeJsonSchemas(distFolder) {
  await mkdir(distFolder, { recursive: true });
  for (const [name, schema] of Object.entries(jsonSchemas())) {
    await writeFile(path.join(distFolder, `${name}.schema.json`), `${JSON.stringify(schema, null, 2)}\n`);
  }
}
