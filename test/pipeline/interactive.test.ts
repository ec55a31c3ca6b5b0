import { expect, test } from 'vitest'
import { quiz } from '../learner/lessons.ts'
import { interactive } from '../learner/support.ts'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const siteText = (project) => Object.values(project.files('site')).join('\n')
const withPackage = (code) => ({
  'node_modules/pkg/index.js': code,
  'lessons/a.md': interactive(cell('1', "import 'pkg'")),
})

test('only an interactive lesson publishes code and data, and the build lists them', () => {
  const body = [
    cell(
      '// hide',
      "import { n } from './helper.ts'",
      "import 'pkg'",
      "const word = 'hiddenCode'",
      "console.log('hidden' + 'Output')",
    ),
    cell('//| include: false', '//| eval: false', 'neverNeeded()'),
    cell("record('size', (await readText('data.txt')).length + n)"),
  ]
  const project = new Project({
    'lessons/a.md': lesson(...body, quiz),
    'lessons/helper.ts': "export const n = 'helperCode'.length",
    'lessons/data.txt': 'usedData',
    'lessons/other.txt': 'unusedData',
    'node_modules/pkg/index.js': '',
  }).build()
  expect(siteText(project)).not.toMatch(/hiddenCode|helperCode|usedData/)
  expect(project.has('site/_showwork/engine.js')).toBe(false)

  project.write('lessons/a.md', interactive(...body))
  expect(project.succeeds(['build']).stdout).toContain(
    'Published for lessons/a.md to run in the browser: lessons/a.md, lessons/data.txt, lessons/helper.ts, node_modules/pkg\n',
  )
  expect(project.read('site/a.run.js')).toMatch(/hiddenCode.*usedData.*helperCode/s)
  expect(siteText(project)).not.toMatch(/unusedData|neverNeeded|hiddenOutput/)
  expect(siteText(project)).not.toContain(project.root)

  project.write('lessons/a.md', lesson(...body))
  expect(Object.keys(project.build().files('site')).filter((file) => /run|notebook|engine/.test(file))).toEqual([])
})

test("a change to data, or to a package's file for browsers, is published", () => {
  const project = new Project({
    'lessons/a.md': interactive(cell("import 'pkg'", "void await readText('data.txt')")),
    'lessons/data.txt': 'firstData',
    'node_modules/pkg/package.json': '{ "main": "node.js", "browser": "web.js" }',
    'node_modules/pkg/node.js': "require('fs')",
    'node_modules/pkg/web.js': "globalThis.word = 'firstCode'",
  }).build()
  project.replace('node_modules/pkg/web.js', 'first', 'second')
  expect(project.build().read('site/a.run.js')).toContain('secondCode')
  project.write('lessons/data.txt', 'secondData')
  expect(project.build().read('site/a.run.js')).toContain('secondData')
})

const module = "needs Node's module"
const variables = 'reads environment variables'

test.each([
  [
    'a module in a cell',
    interactive(cell('1', "import fs from 'node:fs'")),
    'lessons/a.md:7:16',
    `${module} \`node:fs\``,
  ],
  ['a bare module', interactive(cell("await import('path')")), 'lessons/a.md:6:14', `${module} \`path\``],
  ['a computed module', interactive(cell("await import('node:' + 'os')")), 'lessons/a.md:5', `${module} \`node:os\``],
  [
    'a variable in a hidden cell',
    interactive(cell('// hide', 'const { KEY }: any = process.env'), cell('1')),
    'lessons/a.md:7:22',
    variables,
  ],
  ['Buffer', interactive(cell("Buffer.from('a')")), 'lessons/a.md:6:1', 'uses `Buffer.from`'],
  [
    'a module in a helper',
    {
      'lessons/a.md': interactive(cell("import './one'")),
      'lessons/one.ts': "import './two.ts'",
      'lessons/two.ts': "\nimport 'node:os'",
    },
    'lessons/two.ts:2:8',
    'lessons/a.md:6',
  ],
  [
    'a variable in a helper',
    {
      'lessons/a.md': interactive(cell("import './key.ts'")),
      'lessons/key.ts': 'export const key = () => process.env.KEY',
    },
    'lessons/key.ts:1:26',
    variables,
  ],
  ['a module in a package', withPackage("\nrequire('fs')"), 'node_modules/pkg/index.js:2:9', 'lessons/a.md:7'],
  [
    'a variable in a package',
    { ...withPackage('exports.key = process.env.KEY'), 'showwork.config.ts': "export default { env: ['KEY'] }" },
    'node_modules/pkg/index.js:1:27',
    'the environment variable `KEY`',
  ],
])('%s is refused at its line', (_, files, place, cause) => {
  const message = new Project(files).fails()
  for (const text of [place, cause, 'cannot be interactive', '`interactive: false`']) expect(message).toContain(text)
})

test('a mere mention of what Node has is no need of it', () => {
  const project = new Project(
    interactive(
      cell("import type { Stats } from 'node:fs'", '// process.env is not used', "console.log('process.env')"),
      cell('//| eval: false', "import fs from 'node:fs'"),
      cell('const process = (job: { env: number }) => job.env', 'process({ env: 1 })'),
    ),
  )
  expect(project.build().has('site/a.run.js')).toBe(true)
})

test('a dot-file or a file outside the project is not published', () => {
  const outside = new Project({ 'secret.ts': '' })
  const code = cell("await readText('.env')", `import '${outside.path('secret.ts')}'`)
  const message = new Project({ 'lessons/a.md': interactive(code), 'lessons/.env': 'KEY=1' }).fails()
  expect(message).toMatch(/lessons\/a\.md:6:17.*is a dot-file/s)
  expect(message).toContain('is outside the project')
})

test('a file that cannot be published is blamed on the import that leads to it', () => {
  const project = new Project({
    'lessons/a.md': interactive(cell("import './first.ts'", "import './second.ts'")),
    'lessons/first.ts': '',
    'lessons/second.ts': "import './.hidden.ts'",
    'lessons/.hidden.ts': '',
  })
  expect(project.fails()).toMatch(/lessons\/a\.md:7:8.*is a dot-file/s)
})
