import { minifyHTMLLiterals } from 'minify-literals';

/** A Vite plugin that minifies Lit's templates and styles, which a minifier of scripts takes for text. */
export function minifyLiterals() {
  // One space stays, since it may separate two words. An empty attribute, such as `alt`, has a meaning.
  const html = { conservativeCollapse: true, removeEmptyAttributes: false, removeDefaultTypeAttributes: false };
  return {
    name: 'minify-literals',
    enforce: 'post',
    transform: {
      filter: { id: /\/src\/elements\//, code: /(css|html|svg)`/ },
      handler: (code, fileName) => minifyHTMLLiterals(code, { fileName, html }),
    },
  };
}

const IMPORT_PART =
  'const $failed={};export const $import=async(p,...needs)=>(navigator.onLine?needs.map(n=>import(n).catch(()=>{})):' +
  'await fetch(new URL(p,import.meta.url),{cache:"force-cache"}),' +
  'import($failed[p]?p+"?try="+$failed[p]:p).catch(e=>{throw $failed[p]=-~$failed[p],e}));';

/** A file of the bundle, and all that it imports at once. */
function withImports(bundle, fileName, found = new Set()) {
  if (found.has(fileName)) return found;
  found.add(fileName);
  for (const imported of bundle[fileName].imports) withImports(bundle, imported, found);
  return found;
}

/**
 * A Vite plugin for the parts that load on demand. The files that a part imports are fetched beside it, since a browser
 * would learn of them only once it has the part. And a retry takes another address, since older browsers never fetch a
 * module again once it has failed. That cannot help the files that import the part, so an offline browser first tries a
 * plain fetch, whose failure it forgets.
 */
export function partImports() {
  return {
    name: 'part-imports',
    generateBundle(_, bundle) {
      const entry = Object.values(bundle).find(({ isEntry }) => isEntry);
      for (const file of Object.values(bundle)) {
        const code = file.code?.replace(/\bimport\(["'`]\.\/([\w.-]+)["'`]\)/g, (call, part) => {
          if (!bundle[part]) return call;
          const present = withImports(bundle, file.fileName);
          const needs = [...withImports(bundle, part)].filter((name) => name !== part && !present.has(name));
          return `$import(${[part, ...needs].map((name) => `"./${name}"`)})`;
        });
        if (code === file.code) continue;
        file.code = (file === entry ? IMPORT_PART : `import{$import}from"./${entry.fileName}";`) + code;
      }
    },
  };
}

/** Has Chromium compile the first file as it downloads, and not function by function on the main thread. */
export function compileHint() {
  return {
    name: 'compile-hint',
    generateBundle(_, bundle) {
      // It counts only at the very start of a file.
      for (const file of Object.values(bundle))
        if (file.isEntry) file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
    },
  };
}
