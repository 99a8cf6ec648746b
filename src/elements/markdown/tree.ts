import { render } from 'lit';

/**
 * A description of DOM. Markdown has its own, because Lit replaces a text's data when it grows, which drops the
 * person's selection, and adds two comments to every item of a list.
 */
export type Tree = string | Branch;

type Attributes = Record<string, string | undefined>;

/** An element with its children. */
export interface Branch {
  tag: string;
  attributes?: Attributes;
  children: readonly Tree[];
  /** What Lit renders into the element, in place of children. */
  template?: unknown;
}

/** An element. */
export function element(tag: string, children: readonly Tree[] = [], attributes?: Attributes): Branch {
  return { tag, children, attributes };
}

/** Lit's content within a tree. */
export function island(template: unknown): Tree {
  return typeof template === 'string' ? template : { tag: 'span', children: [], template };
}

const kindOf = (tree: Tree): string => (typeof tree === 'string' ? '' : tree.template ? 'island' : tree.tag);

function patchText(node: Text, before: string, after: string): void {
  let same = after.startsWith(before) ? before.length : 0;
  while (same < before.length && before[same] === after[same]) same++;
  node.replaceData(same, before.length - same, after.slice(same));
}

function patchElement(node: HTMLElement, before: Branch | undefined, after: Branch): void {
  for (const name in { ...before?.attributes, ...after.attributes }) {
    const value = after.attributes?.[name];
    if (value === before?.attributes?.[name]) continue;
    if (value === undefined) node.removeAttribute(name);
    // A strict Content Security Policy refuses the attribute, and allows the CSSOM.
    else if (name === 'style') node.style.cssText = value;
    else node.setAttribute(name, value);
  }
  if (after.template) render(after.template, node);
  else patch(node, before?.children ?? [], after.children);
}

function patchNode(node: ChildNode, before: Tree, after: Tree): void {
  // A page translator swaps text nodes for elements of its own.
  const isOurs = typeof before !== 'string' || node instanceof Text;
  if (!isOurs || kindOf(before) !== kindOf(after)) node.replaceWith(create(after));
  else if (typeof after === 'string') patchText(node as Text, before as string, after);
  else patchElement(node as HTMLElement, before as Branch, after);
}

function create(tree: Tree): Node {
  if (typeof tree === 'string') return new Text(tree);
  const node = document.createElement(tree.tag);
  patchElement(node, undefined, tree);
  return node;
}

/** Changes the children of `parent` from one description to the next. It skips trees that are the same object. */
export function patch(parent: HTMLElement, before: readonly Tree[], after: readonly Tree[]): void {
  let node = parent.firstChild;
  after.forEach((tree, index) => {
    const old = before[index];
    const next = node?.nextSibling ?? null;
    if (old === undefined || !node) parent.append(create(tree));
    else if (old !== tree) patchNode(node, old, tree);
    node = next;
  });
  for (let extra = before.length - after.length; extra > 0; extra--) parent.lastChild?.remove();
}
