const OFFSET_TIME = /^([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?(z|[+-]([01]\d|2[0-3]):[0-5]\d)$/i;
const DURATION = /^P(\d+W|(?=.)(\d+Y)?(\d+M)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+S)?)?)$/;
const URI = /^[a-z][a-z\d+.-]*:([\w!#$&-/:;=?@[\]~]|%[\da-f]{2})*$/i;
const MAILBOX = /^(?=.{1,64}@[^@]*$)(?:"[ -~]*"|[\w!#-'*+/=?^`{-~-]+(?:\.[\w!#-'*+/=?^`{-~-]+)*)@([^@]+)$/;
const LABEL = /^(?!-)[a-z\d-]{1,63}(?<!-)$/i;

function isDate(text: string): boolean {
  // A day that does not exist rolls over into the next month.
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).getUTCDate() === Number(text.slice(8));
}

function isHostname(text: string): boolean {
  return text.length <= 253 && text.split('.').every((label) => LABEL.test(label));
}

/** The formats that are checked. JSON Schema lets any other pass. */
export const formats: Record<string, (text: string) => boolean> = {
  date: isDate,
  time: (text) => OFFSET_TIME.test(text),
  'date-time': (text) => /t/i.test(text.charAt(10)) && isDate(text.slice(0, 10)) && OFFSET_TIME.test(text.slice(11)),
  duration: (text) => DURATION.test(text),
  uri: (text) => URI.test(text) && URL.canParse(text),
  email: (text) => isHostname(MAILBOX.exec(text)?.[1] ?? ''),
  hostname: isHostname,
  ipv4: (text) => /^((25[0-5]|(2[0-4]|1\d|[1-9])?\d)\.){4}$/.test(`${text}.`),
  ipv6: (text) => /^[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`),
  uuid: (text) => /^[\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8}$/i.test(text),
};

const LOOSE_TIME = /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d([.,]\d+)?)? ?(z|[+-]\d\d(:?\d\d)?)?$/i;
const inAscii = (text: string): string => text.replace(/[^\0-\x7f]|_/g, 'a');
const isLooseDate = (text: string): boolean =>
  isDate(text.slice(0, 10)) && (text.length === 10 || (/[t ]/i.test(text[10]!) && LOOSE_TIME.test(text.slice(11))));

/** What many servers also take for a format. */
export const lenientFormats: typeof formats = {
  date: isLooseDate,
  'date-time': isLooseDate,
  time: (text) => LOOSE_TIME.test(text),
  uri: (text) => URL.canParse(text),
  email: (text) => formats.email!(inAscii(text)),
  hostname: (text) => isHostname(inAscii(text).replace(/\.$/, '')),
  uuid: (text) => /^[\da-f]{32}$/i.test(text),
};
