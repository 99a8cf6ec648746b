// Makes the table of docs/backends/README.md from the results files. On the command line, it writes it there.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { allSetups, type Description, type Setup } from './descriptions.js';
import { readResults, type Observations, type Results } from './results.js';

const PAGE = new URL('../../docs/backends/README.md', import.meta.url);
const GENERATED = /(?<=<!-- `npm run docs:backends` writes this table\. -->\n).*(?=<!-- End of the table\. -->)/s;

const COLUMNS: [heading: string, observation: keyof Observations][] = [
  ['Edit', 'edit'],
  ['Decline', 'decline'],
  ['Reason', 'reason'],
  ['Batch', 'batch'],
  ['Tool works', 'success'],
  ['Tool throws', 'failure'],
  ['Missed result', 'lostResult'],
  ['Sent again', 'replay'],
  ['Twice at once', 'replayAtOnce'],
  ['Again, at the next card', 'replayLater'],
  ['Altered call', 'altered'],
];

const line = (cells: string[]): string => `| ${cells.join(' | ')} |\n`;

function renderRow({ name, title, page }: Description, { versions, scenarios }: Results): string {
  const observed: Partial<Observations> = Object.assign({}, ...Object.values(scenarios));
  const cells = COLUMNS.map(([heading, key]) => {
    const value = observed[key];
    if (!value) throw new Error(`The results of ${name} have nothing for "${heading}". Run the suite with --update.`);
    const isUnsafe = /twice|approves|lost/.test(`${value}`) || (key === 'altered' && value === 'runs');
    return isUnsafe ? `**${value}**` : `${value}`;
  });
  const packages = Object.entries(versions).map(([name, version]) => `\`${name}\` ${version}`);
  return line([`[${title}](${page})`, ...cells, packages.join(', ')]);
}

function listedAs({ name, description, hasFront }: Setup): Description {
  if (!hasFront) return description;
  return {
    ...description,
    name,
    title: `${description.title}, behind this package's server`,
    page: '../remote-agents.md',
  };
}

/** The page as it is, and as the results would have it. */
export function comparePage(): { current: string; wanted: string } {
  const headings = ['Backend', ...COLUMNS.map(([heading]) => heading), 'Tested with'];
  const rows = allSetups()
    .map(listedAs)
    .sort((a, b) => a.title.localeCompare(b.title, 'en'))
    .flatMap((description) => {
      const results = readResults(description.name);
      return results ? renderRow(description, results) : [];
    });
  const table = [line(headings), line(headings.map(() => '---')), ...rows].join('');
  const current = readFileSync(PAGE, 'utf8');
  if (!GENERATED.test(current)) throw new Error('docs/backends/README.md has lost the comments around its table.');
  return { current, wanted: current.replace(GENERATED, () => `\n${table}\n`) };
}

export function writeTable(): void {
  writeFileSync(PAGE, comparePage().wanted);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeTable();
