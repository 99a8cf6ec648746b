import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import globals from 'globals';
import typescript from 'typescript-eslint';

const PAGE_GLOBALS = ['window', 'document', 'navigator', 'location', 'localStorage', 'sessionStorage', 'indexedDB'];

/** Forbids static and dynamic imports whose path matches a pattern. */
function forbidImports(pattern, message) {
  const nodes = ['ImportDeclaration', 'ImportExpression', 'ExportNamedDeclaration', 'ExportAllDeclaration'];
  const source = `[source.value=/${pattern.replaceAll('/', '\\u002F')}/]`;
  return { 'no-restricted-syntax': ['error', { selector: `:matches(${nodes.join(',')})${source}`, message }] };
}

export default defineConfig(
  globalIgnores(['**/dist', '**/dist-*', '**/.cache', '**/.angular']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // Lit calls a template's listeners with the element as `this`.
      '@typescript-eslint/unbound-method': 'off',
      'no-restricted-properties': ['error', { property: 'innerHTML' }, { property: 'insertAdjacentHTML' }],
      'no-restricted-imports': ['error', { patterns: ['lit/directives/unsafe-*', 'lit/static-html.js'] }],
    },
  },
  { files: ['src/elements/**/*.ts'], extends: [lit.configs['flat/recommended'], wc.configs['flat/recommended']] },
  {
    files: ['src/*/**/*.ts'],
    ignores: ['src/elements/**'],
    rules: { 'no-restricted-globals': ['error', ...PAGE_GLOBALS] },
  },
  { files: ['demo/**'], rules: forbidImports('/src/', 'The demo uses the public entry points alone.') },
  {
    files: ['test/browser/**'],
    languageOptions: { globals: globals.mocha },
    // Chai's assertions, such as `to.be.true`, are expressions.
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
);
