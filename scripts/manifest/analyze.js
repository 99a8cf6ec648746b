import { readFileSync } from 'node:fs';
import path from 'node:path';
import { create, ts } from '@custom-elements-manifest/analyzer';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';
import { tsImport } from 'tsx/esm/api';
import { root } from '../install.js';

const { PROTOCOL_NAMES } = await tsImport('../../src/transports/registry.ts', import.meta.url);

const BASE = 'src/elements/shared/widget-element.ts';

/** The class between that base and the chat. */
const CHAT_SETTINGS = 'src/elements/assistant-chat/configurable-chat.ts';

/** Each element's source, and the built entry that exports and registers it. */
const ELEMENTS = [
  { source: 'src/elements/assistant-chat/assistant-chat.ts', entry: 'dist/lib/index.js' },
  { source: 'src/elements/tool-confirmation/tool-confirmation.ts', entry: 'dist/lib/standalone.js' },
  { source: 'src/elements/approval-inbox/approval-inbox.ts', entry: 'dist/lib/inbox.js' },
];

/** Public in the language's eyes, but inherited from the DOM or Lit. */
const PLUMBING = /^((add|remove)EventListener|requestUpdate|\w+Callback)$/;

export function parse(file) {
  return ts.createSourceFile(file, readFileSync(path.join(root, file), 'utf8'), ts.ScriptTarget.Latest, true);
}

function isPublic({ name, privacy = 'public', static: isStatic }) {
  return privacy === 'public' && !isStatic && !PLUMBING.test(name) && !name.startsWith('#');
}

/** Editors offer an attribute's values only if the manifest spells them out. */
function spellOutProtocols(item) {
  const text = PROTOCOL_NAMES.map((name) => `'${name}'`).join(' | ');
  return item.type?.text.startsWith('Protocol')
    ? { ...item, type: { text: item.type.text.replace('Protocol', text) } }
    : item;
}

/** An element's public face. Hosts cannot import its base class, so what it inherits counts as its own. */
function publicFace(element, base) {
  const merged = (kind, keep = () => true) => {
    // The settings that a page starts with come first.
    const settings = (element[kind] ?? []).filter(({ inheritedFrom }) => inheritedFrom?.module === CHAT_SETTINGS);
    const all = [...settings, ...(element[kind] ?? []), ...(base[kind] ?? [])];
    return all
      .filter((item, index) => all.findIndex(({ name }) => name === item.name) === index && keep(item))
      .map(({ inheritedFrom, ...item }) => spellOutProtocols(item));
  };
  const members = merged('members', isPublic);
  return {
    ...element,
    superclass: { name: 'LitElement', package: 'lit' },
    members,
    attributes: merged('attributes', ({ fieldName }) => members.some(({ name }) => name === fieldName)),
    ...Object.fromEntries(['events', 'slots', 'cssParts', 'cssProperties'].map((kind) => [kind, merged(kind)])),
  };
}

/** The package's custom-elements manifest, read from the elements' JSDoc. */
export function analyze() {
  const sources = [BASE, CHAT_SETTINGS, ...ELEMENTS.map(({ source }) => source)];
  const { schemaVersion, modules } = create({ modules: sources.map(parse), plugins: litPlugin() });
  const classIn = (file) => modules.find(({ path }) => path === file).declarations.find(({ kind }) => kind === 'class');
  return {
    schemaVersion,
    modules: ELEMENTS.map(({ source, entry }) => {
      const element = publicFace(classIn(source), classIn(BASE));
      const declaration = { name: element.name, module: entry };
      return {
        kind: 'javascript-module',
        path: entry,
        declarations: [element],
        exports: [
          { kind: 'js', name: element.name, declaration },
          { kind: 'custom-element-definition', name: element.tagName, declaration },
        ],
      };
    }),
  };
}

export function elementsOf(manifest) {
  return manifest.modules.flatMap(({ declarations }) => declarations);
}
