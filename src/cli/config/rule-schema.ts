import * as z from 'zod';
import { count, jsonObject, section, text } from './fields.js';

// A catalog forgives a mistake in a format. Here it can be told, before cents are shown as euros.
const format = section({
  format: z.enum(['currency', 'number', 'date']).optional(),
  currency: text.regex(/^([A-Za-z]{3}|\{[^{}]+\})$/, 'must be a code such as EUR, or an {argument}.').optional(),
  scale: z.int().min(0, 'must be from 0 to 19.').max(19, 'must be from 0 to 19.').optional(),
}).refine(({ format, currency }) => format !== 'currency' || currency, { path: ['currency'], error: 'is missing.' });

const approval = section({
  by: z.union([text, z.array(text).min(1, 'must name a role.')]).describe('The role, or roles, of who may approve.'),
  when: jsonObject.optional().describe('A JSON Schema of the arguments that need approval. By default all do.'),
  expiresIn: count.optional().describe('How long a call waits, in milliseconds. Three days by default.'),
});

/** A catalog entry, and whether the tool may run. */
export const ruleSchema = section({
  permission: z.enum(['allow', 'ask', 'deny']).describe('Whether it runs unasked, asks first, or never runs.'),
  remember: z.boolean().describe('Offers "Don\'t ask again in this conversation".'),
  approval: approval.describe('Who else must approve a call.'),
  title: text.describe("The card's heading. {amount} stands for that argument."),
  description: text,
  hint: text,
  risk: z.enum(['low', 'medium', 'high']),
  formats: z.record(z.string(), format).describe('How each argument is written, by its name.'),
  choices: z.record(z.string(), z.array(section({ value: z.unknown(), label: text }))),
  editable: z.union([z.boolean(), z.array(text)]).describe('The arguments that the user may change.'),
  schema: jsonObject.describe('A JSON Schema of the arguments.'),
  ui: jsonObject.describe('A card of your own.'),
  confirmLabel: text,
  cancelLabel: text,
  required: z.boolean(),
  selected: z.boolean(),
  blocked: z.boolean(),
  dependsOn: z.array(text),
  answers: section({ confirm: z.unknown().optional(), decline: z.unknown().optional() }),
}).partial();
