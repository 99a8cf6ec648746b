import { parseArgs } from 'node:util';
import type { Flags, Subcommand } from './command.js';
import { manifest, missingPackagesError } from './installation.js';
import { likelyWord } from './spelling.js';
import { StartError } from './start-error.js';

const text = { type: 'string' } as const;
const texts = { ...text, multiple: true };

const SUBCOMMANDS: Record<string, Subcommand> = {
  init: {
    usage: '[FILE]',
    summary: 'Writes a config file to start from, and says what to do next.',
    defaultFile: 'assistant.jsonc',
    load: () => import('./commands/init.js'),
  },
  serve: {
    usage: 'FILE',
    summary: 'Serves the assistant that the file describes, at HOST and PORT.',
    load: () => import('./commands/serve.js'),
  },
  token: {
    usage: 'FILE --user ID [--role ROLE]... [--name NAME] [--url URL] [--hours HOURS]',
    summary: 'Prints links that sign a user in to the chat and the inbox.',
    options: { user: text, role: texts, name: text, url: text, hours: text },
    load: () => import('./commands/token.js'),
  },
  audit: {
    usage:
      'FILE [--format jsonl|csv] [--since TIME] [--until TIME] [--tool NAME]... [--status STATUS]... ' +
      '[--user ID [--conversation ID]]',
    summary: 'Prints the audit record, oldest call first.',
    options: { format: text, since: text, until: text, tool: texts, status: texts, user: text, conversation: text },
    load: () => import('./commands/audit.js'),
  },
  settle: {
    usage: 'FILE --call ID --as succeeded|failed --by NAME [--note TEXT] [--user ID [--conversation ID]]',
    summary: 'Records what became of a call whose outcome is unknown.',
    options: { call: text, as: text, by: text, note: text, user: text, conversation: text },
    load: () => import('./commands/settle.js'),
  },
  restored: {
    usage: 'FILE',
    summary: 'Marks the unfinished calls of a restored backup as unknown, so that none runs twice.',
    load: () => import('./commands/restored.js'),
  },
};

const usageOf = (name: string): string => `tool-confirmation ${name} ${SUBCOMMANDS[name]!.usage}`;

function printHelp(names: string[]): void {
  const entries = names.map((name) => `  ${usageOf(name)}\n      ${SUBCOMMANDS[name]!.summary}`);
  console.log(['Usage:', ...entries].join('\n'));
}

function readArguments(name: string, args: string[]): { file: string; flags: Flags } {
  const { options = {}, defaultFile } = SUBCOMMANDS[name]!;
  const misuse = (mistake: string): StartError => new StartError(`${mistake}\nUsage: ${usageOf(name)}`);
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens.filter((each) => each.kind === 'option')) {
    const known = Object.keys(options).map((option) => `--${option}`);
    if (!known.includes(token.rawName)) throw misuse(`${name} has no ${token.rawName}${likelyWord(token.name, known)}`);
    const hasValue = token.inlineValue || (token.value !== undefined && !token.value.startsWith('--'));
    if (options[token.name]!.type === 'string' && !hasValue) throw misuse(`${token.rawName} needs a value.`);
    if (options[token.name]!.type === 'boolean' && hasValue) throw misuse(`${token.rawName} takes no value.`);
  }
  const [file = defaultFile, ...rest] = positionals;
  if (!file) throw misuse(`${name} needs a config file, which "tool-confirmation init" writes.`);
  if (rest.length) throw misuse(`${name} takes one file. Put quotes round a name or value that has a space.`);
  return { file, flags: values };
}

/** Runs a command line, given without the program's name. */
export async function runCommand([name = 'help', ...args]: string[]): Promise<void> {
  const names = Object.keys(SUBCOMMANDS);
  if (['help', '--help', '-h'].includes(name)) return printHelp(names);
  if (['--version', '-v'].includes(name)) return console.log(manifest.version);
  if (!names.includes(name)) throw new StartError(`There is no command "${name}"${likelyWord(name, names)}`);
  if (args.includes('--help') || args.includes('-h')) return printHelp([name]);

  const { file, flags } = readArguments(name, args);
  try {
    await (await SUBCOMMANDS[name]!.load()).run(file, flags);
  } catch (error) {
    throw missingPackagesError(error) ?? error;
  }
}
