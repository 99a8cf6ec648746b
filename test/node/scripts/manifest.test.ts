import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';
import { analyze, elementsOf } from '../../../scripts/manifest/analyze.js';
import { apiPage } from '../../../scripts/manifest/api-page.js';
import { ApprovalInbox } from '../../../src/inbox.js';
import { AssistantChat, ToolConfirmation } from '../../../src/index.js';

const manifest = analyze();
const elements = elementsOf(manifest);

const source = readdirSync('src/elements', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => readFileSync(`src/elements/${file}`, 'utf8'))
  .join('\n');

const distinct = (names: string[]): string[] => [...new Set(names)].sort();
const documented = (kind: string): string[] => distinct(elements.flatMap((each) => each[kind].map(({ name }) => name)));
const inSource = (pattern: RegExp): string[] =>
  distinct([...source.matchAll(pattern)].flatMap(([, names]) => names.split(' ')));

it('has an up-to-date API page', () => {
  assert.ok(readFileSync('docs/api.md', 'utf8') === apiPage(manifest), 'docs/api.md is stale. Run: npm run docs:api');
});

it('describes every public member', () => {
  const bare = elements.flatMap(({ members }) => members).filter(({ description }) => !description);
  assert.deepEqual(
    bare.map(({ name }) => name),
    [],
  );
});

it('leaves out what is internal, private or protected', () => {
  const hidden = ['chatLink', 'view', 'sessions', 'willUpdate', 'styles'];
  assert.deepEqual(
    documented('members').filter((name) => hidden.includes(name)),
    [],
  );
});

it('lists the attributes that the elements observe', () => {
  assert.deepEqual(
    elements.map(({ attributes }) => distinct(attributes.map(({ name }) => name))),
    [AssistantChat, ToolConfirmation, ApprovalInbox].map(({ observedAttributes }) => distinct(observedAttributes)),
  );
});

it('lists the CSS variables that the styles read', () => {
  assert.deepEqual(documented('cssProperties'), inSource(/var\((--tc-[\w-]+)/g));
});

it('lists the parts that the templates name', () => {
  assert.deepEqual(documented('cssParts'), inSource(/\spart="([\w -]+)"/g));
});

it('lists the events of the event maps', () => {
  assert.deepEqual(documented('events'), inSource(/^ {2}'?([\w-]+)'?: (?:CustomEvent<|Tool\w+Event;)/gm));
});
