import js from '@eslint/js'
import prettier from 'eslint-config-prettier'
import vue from 'eslint-plugin-vue'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import { builtinModules } from 'node:module'
import typescript from 'typescript-eslint'

/** The engine's folders, lowest first. A folder may import from its own layer and those before it. */
const LAYERS = [
  ['types'],
  ['cql', 'plan'],
  ['schema'],
  ['storage', 'complete', 'analysis'],
  ['transfer', 'index', 'cassandra-files'],
  ['store'],
  ['query'],
  ['protocol'],
  ['threads'],
]
const PURE = ['types', 'cql', 'plan', 'schema', 'complete']
const TESTS = ['**/*.test.ts']

const noNode = {
  regex: `^(node:|(${builtinModules.join('|')}|better-sqlite3|electron)$)`,
  message: 'This code also runs in a browser.',
}
const noHosts = {
  regex: '/src-(main|renderer)(/|$)|^(electron|vue|pinia|naive-ui|ws|(node:)?https?)$',
  message: 'The engine knows nothing of its hosts.',
}

function restrictImports(files, ...patterns) {
  return { files, ignores: TESTS, rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } }
}

function engineFolder(folder, layer) {
  const above = LAYERS.slice(layer + 1).flat()
  const upward = {
    regex: `^(\\.\\./)+(${above.join('|')})(/|$)|^\\.\\./?$`,
    message: `${folder} may import only from the layers below it.`,
  }
  return restrictImports([`src-engine/${folder}/**`], noHosts, upward, ...(PURE.includes(folder) ? [noNode] : []))
}

export default defineConfig(
  globalIgnores(['out', 'dist', '.toolchain', 'test-results', 'playwright-report']),
  js.configs.recommended,
  typescript.configs.strict,
  vue.configs['flat/recommended'],
  prettier,
  { files: ['**/*.{mjs,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': ['error', { allow: ['^electron$'] }] } },
  {
    files: ['**/*.vue'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: typescript.parser } },
    rules: typescript.configs.eslintRecommended.rules,
  },
  {
    files: ['src-*/**/*.{ts,vue}'],
    ignores: TESTS,
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      'no-restricted-syntax': [
        'error',
        { selector: 'TSEnumDeclaration[const=true]', message: 'Files are compiled one at a time.' },
        {
          selector:
            ':matches(FunctionDeclaration, MethodDefinition > FunctionExpression) > AssignmentPattern.params > .left:not([typeAnnotation])',
          message: 'A parameter needs a type, also when it has a default.',
        },
      ],
    },
  },
  {
    // The type checker does not read the tests. Some of their code runs in a page.
    files: [...TESTS, 'test/**/*.{ts,mts}'],
    languageOptions: { globals: { ...globals.node, ...globals.browser, NodeJS: 'readonly' } },
    rules: { 'no-undef': 'error' },
  },
  {
    files: TESTS,
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name="assert"]',
          message: 'Await it, or the test ends before its property is checked.',
        },
      ],
    },
  },

  restrictImports(['src-engine/**'], noHosts),
  restrictImports(['src-engine/errors.ts'], noNode, { regex: '^\\.', message: 'Every folder imports this file.' }),
  LAYERS.flatMap((folders, layer) => folders.map((folder) => engineFolder(folder, layer))),
  {
    files: ['src-engine/errors.ts', ...PURE.map((folder) => `src-engine/${folder}/**`), 'src-renderer/**'],
    ignores: TESTS,
    rules: { 'no-restricted-globals': ['error', 'Buffer', 'process', 'require', '__dirname', 'setImmediate'] },
  },
  restrictImports(['src-main/**'], { regex: '/src-renderer(/|$)', message: 'Hosts do not import the screens.' }),
  restrictImports(['src-renderer/**'], noNode, {
    regex: `/src-main(?!/workbench/(menu-commands|folder-purposes)$)(/|$)|/src-engine(?!/(errors|${PURE.join('|')})(/|$))`,
    allowTypeImports: true,
    message: "The screens import only types, and the engine's pure folders.",
  }),
)
