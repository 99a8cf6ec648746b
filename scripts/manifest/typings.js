import { elementsOf } from './analyze.js';

const pascal = (name) => name.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());

/**
 * How each framework learns of a tag. `listener` names an event's prop, and `tag` gives the tag's type
 * from the element's class and its props. With `hasSource`, its module is built from `src`.
 */
const FRAMEWORKS = {
  jsx: {
    hasSource: true,
    imports: `import type { DetailedHTMLProps, HTMLAttributes } from 'react';`,
    listener: (event) => `on${event}`,
    // React's own onCancel gets a synthetic event without the detail.
    tag: (element, props) =>
      `DetailedHTMLProps<Omit<HTMLAttributes<${element}>, keyof ${props} | 'onCancel'> & ${props}, ${element}>`,
    declare: (tags) => `declare module 'react' {\n  namespace JSX {\n    interface IntrinsicElements {${tags}}\n  }\n}`,
  },
  vue: {
    imports: `import type { HTMLAttributes, PublicProps } from 'vue';`,
    listener: (event) => `on${pascal(event)}`,
    tag: (element, props) =>
      `new () => ${element} & { $props: Omit<HTMLAttributes, keyof ${props}> & PublicProps & ${props} }`,
    declare: (tags) => `declare module 'vue' {\n  interface GlobalComponents {${tags}}\n}`,
  },
  svelte: {
    imports: `import type { HTMLAttributes } from 'svelte/elements';`,
    listener: (event) => `on${event}`,
    tag: (element, props) => `Omit<HTMLAttributes<${element}>, keyof ${props}> & ${props}`,
    declare: (tags) => `declare module 'svelte/elements' {\n  interface SvelteHTMLElements {${tags}}\n}`,
  },
};

function propsOf({ name: element, members, attributes, events }, listener) {
  const prop = (name, description, type) => `  /** ${description} */\n  '${name}'?: ${type} | undefined;`;
  const fields = members.filter(({ kind, readonly }) => kind === 'field' && !readonly);
  const dashed = attributes.filter(({ name, fieldName }) => name !== fieldName);
  // An attribute is text, so only a property takes an object.
  const asText = (field) => `Extract<${element}['${field}'], string | number | boolean> | Text<${element}['${field}']>`;
  return [
    `interface ${element}Props {`,
    ...fields.map(({ name, description }) => prop(name, description, `${element}['${name}']`)),
    ...dashed.map(({ name, description, fieldName }) => prop(name, description, asText(fieldName))),
    ...events.map(({ name, description }) =>
      prop(listener(name), description, `((event: AssistantChatEventMap['${name}']) => unknown)`),
    ),
    '}',
  ].join('\n');
}

/** For each framework, a module that registers the chat and the card, and typings for every tag, by file name. */
export function frameworkFiles(manifest) {
  const elements = elementsOf(manifest);
  const classes = manifest.modules.map(
    ({ path, declarations: [{ name }] }) => `import type { ${name} } from '${path.replace('dist/lib', '../types')}';`,
  );
  const files = Object.entries(FRAMEWORKS).flatMap(([framework, { imports, listener, tag, declare, hasSource }]) => {
    const tags = elements.map(({ name, tagName }) => `\n    '${tagName}': ${tag(name, `${name}Props`)};\n`);
    const typings = [
      [imports, `import type { AssistantChatEventMap } from '../types/index.js';`, ...classes].join('\n'),
      `export * from '../types/index.js';`,
      'type Text<Value> = unknown extends Value ? string : never;',
      ...elements.map((element) => propsOf(element, listener)),
      declare(tags.join('')),
    ];
    const module = hasSource ? [] : [[`${framework}.js`, `export * from '../lib/index.js';\n`]];
    return [...module, [`${framework}.d.ts`, `${typings.join('\n\n')}\n`]];
  });
  return Object.fromEntries(files);
}
