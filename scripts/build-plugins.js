import { minifyHTMLLiterals } from 'minify-literals';

/** A Vite plugin that minifies Lit's templates and styles, which a minifier of scripts takes for text. */
export function minifyLiterals() {
  // One space stays, since it may separate two words. An empty attribute, such as `alt`, has a meaning.
  const html = { conservativeCollapse: true, removeEmptyAttributes: false, removeDefaultTypeAttributes: false };
  return {
    name: 'minify-literals',
    enforce: 'post',
    transform: {
      filter: { id: /\/src\/elements\// },
      handler: (code, fileName) => minifyHTMLLiterals(code, { fileName, html }),
    },
  };
}

const IMPORT_AGAIN =
  'const $failed={},$import=p=>import($failed[p]?p+"?try="+$failed[p]:p).catch(e=>{throw $failed[p]=-~$failed[p],e});';

/** A Vite plugin. Older browsers never fetch a module again once it has failed, so a retry needs another address. */
export function retryableImports() {
  return {
    name: 'retryable-imports',
    generateBundle(_, bundle) {
      for (const file of Object.values(bundle)) {
        const code = file.code?.replace(/\bimport\((?=["'`]\.\/)/g, () => '$import(');
        if (code !== file.code) file.code = IMPORT_AGAIN + code;
      }
    },
  };
}
