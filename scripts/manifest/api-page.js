import { ts } from '@custom-elements-manifest/analyzer';
import { elementsOf, parse } from './analyze.js';

const INTRODUCTION = `# API

This page is generated from the elements' JSDoc by \`npm run docs:api\`. The package holds the same facts as a
custom-elements manifest, \`tool-confirmation/custom-elements.json\`, which editors read for completion.

Every event bubbles and is composed, and only \`assistant-link\` can be cancelled. Listen with \`addEventListener\`.
A \`<dialog>\` around the widget hears its \`cancel\` too, so compare \`event.target\` with the dialog before you close it.`;

/** The interfaces that events carry, by source file. */
const DETAILS = {
  'src/model/request/decision.ts': ['DecisionDetail', 'Verdict', 'Decision'],
  'src/model/transport.ts': ['ChatMessage'],
  'src/conversation/state/calls.ts': ['ChatCall'],
  'src/conversation/state/notifications.ts': ['StatusDetail'],
  'src/elements/assistant-chat/events.ts': ['PendingDetail', 'NavigateDetail', 'ErrorDetail'],
};

const code = (text) => (text ? `\`${text}\`` : '');
const typeOf = ({ type }) => code(type?.text.replace(/ \| undefined$/, ''));

/** A table under a heading, or nothing if it has no rows. `columns` gives each heading its cell. */
function table(heading, items, columns) {
  if (!items.length) return [];
  const all = { ...columns, Description: ({ description }) => description };
  const line = (cells) =>
    `| ${cells.map((cell = '') => cell.replaceAll('|', '\\|').replace(/\s+/g, ' ')).join(' | ')} |`;
  const rows = items.map((item) => Object.values(all).map((cell) => cell(item)));
  return [heading, [Object.keys(all), Object.keys(all).map(() => '---'), ...rows].map(line).join('\n')];
}

function signature({ name, parameters = [], return: result }) {
  const list = parameters.map(({ name, optional, type }) => `${name}${optional ? '?' : ''}: ${type.text}`);
  return code(`${name}(${list.join(', ')}): ${result.type.text}`);
}

function elementSection({ tagName, description, members, events, slots, cssParts, cssProperties }) {
  const name = ({ name }) => code(name);
  const ofKind = (wanted) => members.filter(({ kind }) => kind === wanted);
  return [
    `## \`<${tagName}>\``,
    description,
    ...table('### Properties and attributes', ofKind('field'), {
      Property: (field) => name(field) + (field.readonly ? ' (read only)' : ''),
      Attribute: ({ attribute }) => code(attribute),
      Type: typeOf,
    }),
    ...table('### Methods', ofKind('method'), { Method: signature }),
    ...table('### Events', events, { Event: name, Type: typeOf }),
    ...table('### Slots', slots, { Slot: (slot) => name(slot) || 'The default' }),
    ...table('### Parts', cssParts, { Part: name }),
    ...table('### CSS variables', cssProperties, { Variable: name }),
  ];
}

function detailsSection() {
  const interfaces = Object.entries(DETAILS).flatMap(([file, names]) => {
    const found = parse(file).statements.filter(ts.isInterfaceDeclaration);
    return names.map((name) => {
      const declaration = found.find((each) => each.name.text === name);
      if (!declaration) throw new Error(`${file} no longer declares ${name}. Update scripts/manifest/api-page.js.`);
      const internal = declaration.members.filter((member) => member.getFullText().includes('@internal'));
      const whole = declaration.getText().replace(/^export /, '');
      return internal.reduce((text, member) => text.replace(member.getFullText(), ''), whole);
    });
  });
  return [
    '## Event details',
    'The `detail` of `confirm` and `cancel` is a `DecisionDetail`.',
    `\`\`\`ts\n${interfaces.join('\n\n')}\n\`\`\``,
  ];
}

/** The text of docs/api.md. */
export function apiPage(manifest) {
  return `${[INTRODUCTION, ...elementsOf(manifest).flatMap(elementSection), ...detailsSection()].join('\n\n')}\n`;
}
