// Keeps the docs' tables as the benchmark last printed them.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { format } from 'node:util';

const DOCS = new URL('../../docs/', import.meta.url);

/** Runs a part, and gives what it has printed. */
export async function printedBy(part) {
  const { log } = console;
  const lines = [];
  console.log = (...values) => {
    lines.push(format(...values));
    log(...values);
  };
  try {
    await part();
  } finally {
    console.log = log;
  }
  return lines.join('\n').trim();
}

/** Replaces what stands between `<!-- bench:name -->` and `<!-- /bench -->`, on whichever page has them. */
export function writeToDocs(name, text) {
  const place = new RegExp(`(<!-- bench:${name} -->)[^]*?(<!-- /bench -->)`);
  const page = readdirSync(DOCS)
    .filter((file) => file.endsWith('.md'))
    .map((file) => new URL(file, DOCS))
    .find((file) => place.test(readFileSync(file, 'utf8')));
  if (!page) throw new Error(`No page in docs/ has <!-- bench:${name} -->.`);
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(place, (_, start, end) => `${start}\n\n${text}\n\n${end}`),
  );
}
