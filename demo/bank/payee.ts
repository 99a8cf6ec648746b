/** Words that stand where a name or a purpose would, and are neither: they point, deny, postpone or repeat. */
const GRAMMAR_WORDS = new Set(
  `i me my myself mine you your yourself he him his she her it its we us our they them their who whom whoever
  someone somebody anyone anybody everyone everybody noone nobody none nothing all both each every either other
  another same one two this that these those the a an any some there here
  no not never nope cancel cancelled stop wait undo oops sorry actually instead rather maybe perhaps probably
  kidding jk lol pretend hypothetically example instance only just too again twice back more less extra
  if unless when whenever once after before until while because but or nor than except so provided assuming
  to from for of in on at by with without via per plus minus
  is was were did does has had will would should could can failed sent paid worked right correct
  already yet later soon earlier ago next last tomorrow tonight yesterday someday eventually
  daily weekly monthly yearly annually day week month year days weeks months years
  monday tuesday wednesday thursday friday saturday sunday
  please thanks now today dollars cents euros pounds k grand thousand million account invoice bill order`.split(/\s+/),
);

const NAME_WORD = /^\p{L}[\p{L}\p{M}]*(?:['’-]\p{L}[\p{L}\p{M}]+)*$/u;
const ADDRESS = /^(?:[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)+|[a-z]{2,}-?\d+)$/i;
const CAPITALISED = /^\p{Lu}\P{Lu}|^\p{Lu}['’]\p{Lu}|^\p{Lo}/u;
const PARTICLE = /^(?:van|von|der?|del|da|di|la|le|bin|al)$/;
const MOST_WORDS = 4;

/** Whether a word could be part of a name, or say what a payment is for. */
export const isPlainWord = (word: string): boolean => NAME_WORD.test(word) && !GRAMMAR_WORDS.has(word.toLowerCase());

/** Whether capitals show that all of the words belong to a name, as in "Ludwig van Beethoven". */
export function isWrittenAsName(written: string): boolean {
  const words = written.split(' ');
  return words.every((word, at) => CAPITALISED.test(word) || (PARTICLE.test(word) && at < words.length - 1));
}

/** The name, e-mail address or account that these words give, if they give nothing else. */
export function payeeOf(written: string): string | undefined {
  if (ADDRESS.test(written)) return written;
  const words = written.split(' ');
  if (words.length > MOST_WORDS || !words.every(isPlainWord)) return undefined;
  if (written !== written.toLowerCase() && written !== written.toUpperCase()) {
    return words.length === 1 || isWrittenAsName(written) ? written : undefined;
  }
  return written.toLowerCase().replace(/(?<=^|[ '’-])\p{L}/gu, (first) => first.toUpperCase());
}
