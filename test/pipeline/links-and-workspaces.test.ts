import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const interactive = (...blocks) => lesson(frontMatter('interactive: true'), ...blocks)
const siteText = (project) => Object.values(project.files('site')).join('\n')

function link(project, file, target) {
  project.remove(file)
  fs.mkdirSync(project.path(`${file}/..`), { recursive: true })
  fs.symlinkSync(target, project.path(file), 'junction')
}

function runExport(project, file) {
  project.succeeds(['export', file, '--out', 'lesson.mjs'])
  const elsewhere = new Project({ 'lesson.mjs': project.read('lesson.mjs') })
  return execFileSync(process.execPath, ['lesson.mjs'], { cwd: elsewhere.root, encoding: 'utf8' })
}

test('a course that is a link out of the project publishes and exports its own files, under their names here', () => {
  const away = new Project({
    'course/unit/a.md': interactive(
      '![Dot](../dot.svg)',
      cell("import { n } from '../helper.ts'", "console.log('sum', n + (await readJson('../n.json')))"),
    ),
    'course/dot.svg': '<svg/>',
    'course/helper.ts': 'export const n = 40',
    'course/n.json': '2',
    'secret.txt': 'secret',
  })
  const project = new Project()
  link(project, 'lessons/c', away.path('course'))
  const { published } = JSON.parse(project.succeeds(['build', '--json']).stdout)
  expect(published['lessons/c/unit/a.md']).toEqual(['lessons/c/unit/a.md', 'lessons/c/helper.ts', 'lessons/c/n.json'])
  expect(project.read('site/c/dot.svg')).toBe('<svg/>')
  expect(runExport(project, 'lessons/c/unit/a.md')).toContain('sum 42')
  expect(siteText(project) + project.read('lesson.mjs')).not.toContain(away.root.split(/[\\/]/).at(-1))

  fs.symlinkSync('../secret.txt', away.path('course/innocent.txt'))
  away.write('course/b.md', '[Notes](innocent.txt)')
  expect(project.fails()).toContain('`lessons/c/innocent.txt` is outside the project')
})

test('in a linked folder, `..` means one file by every route, and follows the link', () => {
  const code = cell(
    "import fs from 'node:fs'; import imported from '../x.json'",
    "record('x', [await readText('../x.json'), fs.readFileSync('../x.json'), imported].join())",
  )
  const files = { 'one/c/a.md': lesson(code), 'one/x.json': '1', 'two/c/a.md': lesson(code), 'two/x.json': '2' }
  const project = new Project({ ...files, 'lessons/x.json': '0' })
  link(project, 'lessons/c', project.path('one/c'))
  expect(project.build().values('c/a').x).toBe('1,1,1')
  link(project, 'lessons/c', project.path('two/c'))
  expect(project.build().values('c/a').x).toBe('2,2,2')

  project.write('two/c/a.md', interactive(cell("await readText('../x.json')")))
  expect(project.fails()).toContain('lessons/c/a.md:6:20: error: `../x.json` leaves a linked folder by `..`')
})

test("a linked course still finds the project's packages, and what lies only beside the link", () => {
  const imports = "import one from 'dep'; import ten from '../_ten.ts'"
  const away = new Project({
    'c/a.md': interactive(cell(imports, "console.log(one + ten + (await readJson('../n.json')))")),
  })
  const project = new Project({
    'node_modules/dep/index.js': 'module.exports = 1',
    'lessons/_ten.ts': 'export default 10',
    'lessons/n.json': '100',
  })
  link(project, 'lessons/c', away.path('c'))
  expect(runExport(project.build(), 'lessons/c/a.md')).toContain('111')
  project.replace('node_modules/dep/index.js', '1', '2')
  expect(project.build().snapshot('c/a').outputs[0].text).toContain('112')
  away.write('n.json', '200')
  away.replace('c/a.md', 'interactive: true', 'interactive: false')
  expect(project.build().snapshot('c/a').outputs[0].text).toContain('212')
})

test('a sibling in a workspace is a package, in a browser and an export', () => {
  const workspace = new Project({
    'package.json': '{ "name": "all", "workspaces": ["packages/*"] }',
    'packages/stats/package.json': '{ "name": "@us/stats", "main": "src/index.ts" }',
    'packages/stats/src/index.ts': "export { answer } from './answer.ts'",
    'packages/stats/src/answer.ts': 'export const answer = 42',
    'packages/private.ts': 'export {}',
    'packages/course/lessons/a.md': interactive(
      cell("import { answer } from '@us/stats'", "console.log('is', answer)"),
    ),
  })
  link(workspace, 'node_modules/@us/stats', workspace.path('packages/stats'))
  const project = Object.assign(new Project(), { root: workspace.path('packages/course') })
  const { published } = JSON.parse(project.succeeds(['build', '--json']).stdout)
  expect(published['lessons/a.md']).toEqual(['lessons/a.md', 'node_modules/@us/stats'])
  expect(runExport(project, 'lessons/a.md')).toContain('is 42')
  workspace.replace('packages/stats/src/answer.ts', '42', '43')
  expect(project.build().read('site/a.run.js')).toContain('answer=43')

  project.write('lessons/a.md', interactive(cell("import '../../private.ts'")))
  expect(project.fails()).toContain('`../private.ts` is outside the project')
})

test("a package that Yarn Plug'n'Play has moved to another version is imported afresh", () => {
  const manifest = (version) =>
    JSON.stringify({
      enableTopLevelFallback: false,
      fallbackExclusionList: [],
      fallbackPool: [],
      packageRegistryData: [
        [null, [[null, { packageLocation: './', packageDependencies: [['dep', version]] }]]],
        ['course', [['workspace:.', { packageLocation: './', packageDependencies: [['dep', version]] }]]],
        ['dep', [[version, { packageLocation: `./.yarn/dep-${version}/node_modules/dep/`, packageDependencies: [] }]]],
      ],
    })
  const project = new Project({
    'lessons/a.md': lesson(cell("import version from 'dep'", "record('version', version)")),
    '.yarn/dep-1/node_modules/dep/index.js': 'module.exports = 1',
    '.yarn/dep-2/node_modules/dep/index.js': 'module.exports = 2',
  })
  for (const version of ['1', '2']) {
    project.write('.pnp.data.json', manifest(version))
    expect(project.build().values()).toEqual({ version })
  }
})

test("a package's style sheet brings its fonts, from a store above the project", () => {
  const store = 'node_modules/.pnpm/look@1/node_modules/look'
  const workspace = new Project({
    [`${store}/look.css`]: '@font-face { src: url(fonts/f.woff2) }',
    [`${store}/fonts/f.woff2`]: 'font',
    'course/lessons/a.md': '# A',
    'course/showwork.config.ts': "export default { css: '../node_modules/look/look.css' }",
  })
  link(workspace, 'node_modules/look', workspace.path(store))
  const project = Object.assign(new Project(), { root: workspace.path('course') }).build()
  expect(project.read('site/_showwork/custom.css')).toContain('url(custom/node_modules/look/fonts/f.woff2)')
  expect(project.read('site/_showwork/custom/node_modules/look/fonts/f.woff2')).toBe('font')
})
