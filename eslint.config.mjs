import javascript from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const folders = (...names) => ({ regex: `^(\\.\\./)+(${names.join('|')})/`, message: 'See docs/architecture.md.' });
const vscode = { regex: '^vscode$', message: 'Only src/editor talks to VS Code.' };
const node = { regex: '^node:', message: 'This layer also runs in a page, and does no I/O.' };
const io = { regex: '^node:(?!buffer$)', message: 'This layer does no I/O.' };
const engineInsides = {
  regex: '^(\\.\\./)+engine/(?!(client|problem|whole-file|file-names)$)',
  allowTypeImports: true,
  message: "Use the engine's client.",
};

/** What each folder of src must not import. */
const LAYERS = {
  csv: [folders('bayes', 'engine', 'editor', 'webview', 'cli'), vscode, io],
  bayes: [folders('csv', 'engine', 'editor', 'webview', 'cli'), vscode, node],
  engine: [folders('editor', 'webview', 'cli'), vscode],
  editor: [folders('csv', 'webview', 'cli'), engineInsides],
  cli: [folders('csv', 'editor', 'webview'), engineInsides, vscode],
  webview: [
    folders('csv', 'engine', 'cli'),
    { regex: '^(\\.\\./)+editor/(?!protocol$)', message: 'A page knows only the protocol.' },
    vscode,
    node,
  ],
};

export default defineConfig(
  { ignores: ['dist', '.cache'] },
  javascript.configs.recommended,
  { files: ['**/*.{mjs,js}'], languageOptions: { globals: globals.node } },
  { files: ['test/**', 'bench/**'], languageOptions: { globals: { ...globals.mocha, ...globals.browser } } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommended],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-import-type-side-effects': 'error',
    },
  },
  Object.entries(LAYERS).map(([layer, patterns]) => ({
    files: [`src/${layer}/**/*.{ts,tsx}`],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  })),
);
