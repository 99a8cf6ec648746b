/** Modules that several lazy parts share, and that are too small to be worth a request of their own. */
const SMALL_AND_SHARED = /\/src\/transports\/[\w-]+\.ts$|\/elements\/markdown\/(image|address|strings)\.ts$/;

/** Modules of the card that a cited answer also uses. */
const SHARED_WITH_ANSWERS = /\/shared\/(fold|value-list|value-list\.styles)\.ts$|\/model\/request\/request\.ts$/;

/** The lazy part that a module belongs to. */
function partOf(id) {
  return id.match(/\?in=([\w-]+)$/)?.[1] ?? id.match(/\/src\/(?:transports|elements)\/([\w-]+)\//)?.[1];
}

/** A Vite plugin that gives each lazy part its own copy of small shared modules, so that it loads in one request. */
export function selfContainedChunks() {
  return {
    name: 'self-contained-chunks',
    enforce: 'pre',
    async resolveId(source, importer) {
      const part = importer && partOf(importer);
      const resolved = part && (await this.resolve(source, importer.split('?')[0]));
      const isCopied =
        resolved &&
        (SMALL_AND_SHARED.test(resolved.id) || (part === 'answer' && SHARED_WITH_ANSWERS.test(resolved.id)));
      return isCopied ? `${resolved.id}?in=${part}` : undefined;
    },
  };
}

const IMPORT_AGAIN =
  'const $failed={},$import=p=>import($failed[p]?p+"?try="+$failed[p]:p).catch(e=>{throw $failed[p]=-~$failed[p],e});';

/** A Vite plugin. Chromium never fetches a module again once it has failed, so a retry needs another address. */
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
