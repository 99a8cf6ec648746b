import * as z from 'zod/mini';
import { check, jsonObject, matching } from '../../model/check.js';
import { isObject } from '../../model/json/json.js';
import type { Phrase } from '../../model/localized-text.js';
import { webAddress } from '../../model/web-address.js';
import { Setting } from './json-input.js';
import { settingText } from './setting-text.js';

/** Replacements for the widget's own strings, by code. */
export type Strings = Record<string, Phrase>;

const phrase = matching<Phrase>(
  (value) =>
    typeof value === 'string' ||
    (isObject(value) && 'other' in value && Object.values(value).every((form) => typeof form === 'string')),
  'text, or plural forms that include "other"',
);

export function checkStrings(value: unknown, field: string): Strings {
  const entries = Object.entries(check(jsonObject, value, field));
  return Object.fromEntries(entries.map(([code, text]) => [code, check(phrase, text, `${field}.${code}`)]));
}

function originOf(text: string): string | undefined {
  const url = webAddress(text.includes('://') ? text : `https://${text}`);
  return url && !/[*%]/.test(url.host) ? url.origin : undefined;
}

/** Turns text with separators into a JSON list. JSON text is left for the JSON reader. */
export function asList(source: unknown, separator: RegExp): unknown {
  return typeof source === 'string' && !source.trim().startsWith('[')
    ? JSON.stringify(source.split(separator).flatMap((item) => item.trim() || []))
    : source;
}

export function checkOrigins(value: unknown, field: string): string[] {
  const origin = matching<string>(
    (text) => typeof text === 'string' && !!originOf(text),
    'an origin such as https://example.com',
  );
  const list = check(matching<unknown[]>(Array.isArray, 'a list'), value, field);
  return list.map((text, index) => originOf(check(origin, text, `${field}[${index}]`))!);
}

/** A setting that is one of a few words. It reads what {@link word} gives. */
export function choice<const Word extends string>(field: string, options: [Word, ...Word[]]): Setting<Word> {
  return new Setting(field, (value) => check(z.enum(options), value, field));
}

/** A word as people type it. Blank means the default. */
export function word(value: string | undefined): string | undefined {
  return settingText(value) && JSON.stringify(settingText(value).toLowerCase());
}
