// The test serves these pages as files. Their HTML is what a server renders.
export default { output: 'export', trailingSlash: true };
