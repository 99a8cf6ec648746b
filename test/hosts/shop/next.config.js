// PGlite reads its own files at run time, so it cannot be bundled.
export default { serverExternalPackages: ['@electric-sql/pglite'] };
