// The kinds of value in a config file. A message follows the value's place, and never repeats it: it may be a secret.
import * as z from 'zod';
import { likelyWord } from '../spelling.js';
import { webAddress } from '../web-address.js';

/** An object with these keys and no others. */
export function section<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? `is unknown${likelyWord(issue.keys[0]!, Object.keys(shape))}` : undefined,
  });
}

export const text = z.string().trim().min(1, 'must not be empty.');

export const count = z.int().min(1, 'must be at least 1.');

export const jsonObject = z.record(z.string(), z.unknown());

export const address = text
  .refine(webAddress, { error: 'must be a whole address that starts with http:// or https://.', abort: true })
  .refine((value) => !new URL(value).username && !new URL(value).password, {
    error: 'must not hold a user name or password: send those in a header.',
    abort: true,
  });

export const headerValue = z
  .string()
  .trim()
  .regex(/^[\t -~]*$/, 'must be one line of ASCII characters, since it is sent in a header.');

export const headers = z
  .record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), headerValue, {
    error: (issue) => (issue.code === 'invalid_key' ? 'is not a name that a header can have.' : undefined),
  })
  .describe("Sent with each request. {user} stands for the signed-in user's id, percent-encoded.");
