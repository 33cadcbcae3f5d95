import { builtinModules } from 'node:module';
import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const tests = ['**/*.test.ts', '**/*.spec.ts', '**/testing/**'];

/** Lowest first. A folder imports from its own layer and those below it. */
const coreLayers = [
  ['recipe'],
  ['gpu'],
  ['ops'],
  ['encoder', 'model-files', 'tokenize', 'corpus', 'store'],
  ['evaluate'],
  ['train'],
  ['workflows'],
];
const core = coreLayers.flat();
const edges = ['cli', 'ui', 'workers'];

const folders = (names, message, { depth = 1, ...options } = {}) => ({
  regex: `^(\\.\\./){${depth},}(src/)?(${names.join('|')})/`,
  message,
  ...options,
});
const nodeModules = {
  regex: `^(node:.*|webgpu|${builtinModules.join('|')})$`,
  message: 'Only src/cli may use Node.',
};
const forbidImports = (files, ...patterns) => ({
  files,
  ignores: tests,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});
const upward = (names) => folders(names, 'Imports point down the layers.');
const pageImports = (files, depth) =>
  forbidImports(
    files,
    folders(
      [...core.filter((folder) => folder !== 'recipe'), 'cli'],
      'The page imports only recipe and the types of the workers.',
      { depth },
    ),
    folders(['workers'], 'Import only types from a worker.', { allowTypeImports: true }),
    nodeModules,
  );

const inNodeAndWorkers = (name) => name in globals.nodeBuiltin && name in globals.worker;
const hostGlobals = Object.keys({ ...globals.node, ...globals.browser })
  .filter((name) => !inNodeAndWorkers(name) && !name.startsWith('GPU'))
  .concat('navigator');

export default defineConfig(
  globalIgnores(['dist', '.cache', 'test-results', 'playwright-report']),
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.ts'],
    ignores: [...tests, 'src/recipe/problems/**'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  coreLayers.map((layer, level) =>
    forbidImports(
      layer.map((folder) => `src/${folder}/**`),
      upward([...coreLayers.slice(level + 1).flat(), ...edges]),
      nodeModules,
    ),
  ),
  forbidImports(['src/cli/**'], upward(['ui', 'workers'])),
  forbidImports(['workers/**'], upward(['ui', 'cli']), nodeModules),
  pageImports(['src/ui/*'], 1),
  // From a screen's folder, ../train is another screen.
  pageImports(['src/ui/*/**'], 2),
  {
    files: core.map((folder) => `src/${folder}/**`),
    ignores: tests,
    rules: {
      'no-restricted-globals': [
        'error',
        ...hostGlobals.map((name) => ({ name, message: 'The core knows neither DOM nor Node.' })),
      ],
    },
  },
);
