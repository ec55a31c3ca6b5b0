import fs from 'node:fs'
import { expect, test } from 'vitest'
import { cell, lesson } from '../support/markdown.ts'
import { Project, repository } from '../support/project.ts'

const build = (project, env) => JSON.parse(project.succeeds(['build', '--json'], env).stdout)
const imports = "import fs from 'node:fs'; import fsp from 'node:fs/promises'"
const requiring = "(await import('node:module')).createRequire(import.meta.url)"
const lessonsOf = (expressions) =>
  Object.fromEntries(
    Object.entries(expressions).map(([name, code]) => [
      `lessons/${name}.md`,
      lesson(cell(imports, `record('v', String(${code}))`)),
    ]),
  )

test('a file counts by its content, whatever the route to it', () => {
  const routes = {
    sync: "fs.readFileSync('_d/n.json')",
    promise: "await fsp.readFile(new URL('_d/n.json', import.meta.url))",
    callback: "await new Promise((done) => fs.readFile('_d/n.json', (_, data) => done(data)))",
    stream: "await fs.createReadStream('_d/n.json').toArray()",
    descriptor: "fs.readFileSync(fs.openSync('_d/n.json'))",
    handle: "await (await fsp.open('_d/n.json')).readFile()",
    blob: "await (await fs.openAsBlob('_d/n.json')).text()",
    required: `${requiring}('./_d/n.json')`,
    nested: `${requiring}('./_d/reader.cjs')`,
    imported: "(await import('./_d/n.json')).default",
    computed: "(await import('./_d/' + 'n.json')).default",
    kit: "await readJson('_d/n.json')",
    linked: "await readText('_link/n.json')",
  }
  const project = new Project({
    ...lessonsOf({ ...routes, other: 0 }),
    'lessons/_d/n.json': '1',
    'lessons/_d/reader.cjs': "module.exports = require('fs').readFileSync(__dirname + '/n.json')",
  })
  fs.symlinkSync('_d', project.path('lessons/_link'))
  const backdate = () => fs.utimesSync(project.path('lessons/_d/n.json'), 1e9, 1e9)
  backdate()
  expect(build(project).uncached).toEqual({})
  expect(build(project).ran).toEqual([])
  project.write('lessons/_d/n.json', '2')
  backdate()
  const { ran, runs } = build(project)
  expect(ran).toEqual(Object.keys(lessonsOf(routes)).sort())
  expect(runs['lessons/kit.md'].reason).toBe('_d/n.json changed')
  for (const name of Object.keys(routes)) expect([name, project.values(name).v]).toEqual([name, '2'])
})

test('what was listed, looked for or resolved counts too', () => {
  const project = new Project({
    ...lessonsOf({
      deep: "fs.readdirSync('_pile', { recursive: true }).length",
      size: "fs.statSync('_size.txt').size",
      optional: "await readText('_maybe.txt').catch(() => 'none')",
      extension: "(await import('./_h')).default",
      shadowed: "(await import('dep')).default",
      main: "(await import('moved')).default",
      target: "(await import('./_current.js')).default",
      absent: "await import('later').then((m) => m.default, () => 'none')",
    }),
    'lessons/_pile/in/one': '',
    'lessons/_size.txt': '1',
    'lessons/_h.js': 'export default 1',
    'lessons/_two.js': 'export default 2',
    'node_modules/dep/index.js': 'module.exports = 1',
    'node_modules/moved/package.json': '{"main": "a.js"}',
    'node_modules/moved/a.js': 'module.exports = 1',
    'node_modules/moved/b.js': 'module.exports = 2',
  })
  const link = (target) => fs.symlinkSync(target, project.path('lessons/_current.js'))
  link('_h.js')
  project.build()
  project.remove('lessons/_current.js')
  link('_two.js')
  expect([build(project).ran, project.values('target').v]).toEqual([['lessons/target.md'], '2'])
  for (const [name, file, content, value] of [
    ['deep', 'lessons/_pile/in/two', '', '3'],
    ['size', 'lessons/_size.txt', '12', '2'],
    ['optional', 'lessons/_maybe.txt', 'here', 'here'],
    ['extension', 'lessons/_h.ts', 'export default 2', '2'],
    ['shadowed', 'lessons/node_modules/dep/index.js', 'module.exports = 2', '2'],
    ['main', 'node_modules/moved/package.json', '{"main": "b.js"}', '2'],
    ['absent', 'node_modules/later/index.js', 'module.exports = 2', '2'],
  ]) {
    project.write(file, content)
    expect([build(project).ran, project.values(name).v]).toEqual([[`lessons/${name}.md`], value])
  }
})

test('what cannot be tracked runs every time, with the reason', () => {
  const untracked = {
    date: ['new Date()', 'reads the clock'],
    intl: ['new Intl.DateTimeFormat().format()', 'reads the clock'],
    file: ["new File([], 'x')", 'reads the clock'],
    performance: ['performance.now()', 'reads the clock'],
    hrtime: ['process.hrtime.bigint()', 'reads the clock'],
    uuid: ['crypto.randomUUID()', 'uses true randomness'],
    bytes: ["(await import('node:crypto')).randomInt(9)", 'uses true randomness'],
    write: ["fs.writeFileSync('_out', '')", 'writes a file'],
    opened: ["await (await fsp.open('_log', 'a')).close()", 'writes a file'],
    time: ["fs.statSync('.').mtimeMs", "reads a file's times or owner"],
    fetch: ["(await fetch('data:,x')).status", 'uses the network'],
    spawn: ["(await import('node:child_process')).execSync('echo')", 'starts a process'],
    machine: ["(await import('node:os')).hostname()", 'calls os.hostname'],
  }
  const tracked = {
    fixed: 'new Date(0) instanceof Date && new Date(0).constructor === Date && Math.random()',
    hash: "(await import('node:crypto')).createHash('sha1').digest('hex')",
    unused: "typeof (await import('node:child_process')).exec",
  }
  const entries = Object.entries(untracked)
  const project = new Project(
    lessonsOf({ ...Object.fromEntries(entries.map(([name, [code]]) => [name, code])), ...tracked }),
  ).build()
  const { ran, uncached } = build(project)
  for (const [name, [, reason]] of entries)
    expect(uncached[`lessons/${name}.md`]).toContain(`${reason} at lessons/${name}.md:`)
  expect(Object.keys(uncached)).toHaveLength(entries.length)
  expect(ran).toEqual(Object.keys(uncached))
  expect(project.succeeds(['build']).stdout).toMatch(
    /Ran lessons\/date.md in .*, as on every build: it reads the clock at/,
  )
})

test("a package's date counts as the clock only if it is looked at", () => {
  const project = new Project({
    ...lessonsOf({
      scratch: "(await import('dates')).scratch.setTime(5) + (await import('dates')).scratch.getTime()",
      read: "(await import('dates')).scratch.getFullYear()",
      copied: "new Date((await import('dates')).scratch)",
      printed: "console.log((await import('dates')).scratch)",
      d3: "(await import('d3')).utcDay.count(new Date(0), new Date(1e9))",
    }),
    'lessons/node_modules/dates/index.js': 'export const scratch = new Date()',
  })
  fs.symlinkSync(`${repository}/node_modules`, project.path('node_modules'))
  expect(Object.keys(build(project).uncached)).toEqual(
    ['copied', 'printed', 'read'].map((name) => `lessons/${name}.md`),
  )
  expect([project.values('scratch').v, project.values('d3').v]).toEqual(['10', '11'])
})

test('the files of a large package are stored once, and each counts', () => {
  const parts = Array.from({ length: 40 }, (_, index) => [
    `node_modules/big/p${index}.js`,
    `module.exports = require('./p${index + 1}.js')`,
  ])
  const code = "(await import('big/p0.js')).default"
  const project = new Project({
    ...lessonsOf({ a: code, b: code }),
    ...Object.fromEntries(parts),
    'node_modules/big/p40.js': 'module.exports = 1',
  }).build()
  expect(build(project).ran).toEqual([])
  project.write('node_modules/big/p40.js', 'module.exports = 2')
  expect([build(project).runs['lessons/b.md'].reason, project.values('b').v]).toEqual(['a package changed', '2'])
  expect(Object.keys(project.files('.showwork/packages'))).toHaveLength(1)
})

test('only the lessons that read a variable depend on it, and its value is not kept', () => {
  const project = new Project({
    ...lessonsOf({ reads: 'process.env.TOKEN?.length', other: 1 }),
    'showwork.config.ts': 'export default { env: process.env.NAMES.split(","), title: process.env.NAMES }',
  })
  build(project, { NAMES: 'OTHER', TOKEN: 'hunter2' })
  expect(project.values('reads').v).toBe('undefined')
  expect(build(project, { NAMES: 'TOKEN', TOKEN: 'hunter2' }).ran).toEqual(['lessons/reads.md'])
  expect([project.values('reads').v, project.page('other')]).toEqual(['7', expect.stringContaining('TOKEN')])
  expect(JSON.stringify(project.files('.showwork'))).not.toContain('hunter2')
})

test('captions and options run no cell; the cache serves another checkout and is pruned', () => {
  const project = new Project({
    'lessons/a.md': lesson(cell("import h from './_h.ts'", "console.log(h, await readText('_t'))")),
    'lessons/b.md': lesson(cell('1')),
    'lessons/_h.ts': 'export default 1',
    'lessons/_t': 't',
  }).build()
  const copy = new Project()
  for (const folder of ['lessons', '.showwork']) fs.cpSync(project.path(folder), copy.path(folder), { recursive: true })
  copy.replace('lessons/a.md', '```ts\n', 'Words.\n\n```ts\n//| caption: New\n//| echo: false\n')
  copy.remove('lessons/b.md')
  expect(build(copy).ran).toEqual([])
  expect(copy.page()).toContain('New')
  expect(Object.keys(copy.files('.showwork/runs'))).toHaveLength(1)
})

test('a damaged entry is a miss, even if it still parses', () => {
  const project = new Project(lesson(cell("record('v', 'right')"))).build()
  const before = project.files('site')
  for (const shelf of ['articles', 'runs']) {
    for (const file of Object.keys(project.files(`.showwork/${shelf}`)))
      project.replace(`.showwork/${shelf}/${file}`, 'right', 'wrong')
    project.remove('site')
    expect(project.build().files('site')).toEqual(before)
  }
})

test('printing the environment or the facts of a file counts as reading them', () => {
  const project = new Project({
    'showwork.config.ts': "export default { env: ['TERM_NAME'] }",
    'lessons/a.md': lesson(cell('process.env')),
    'lessons/b.md': lesson(cell(imports, "fs.statSync('a.md')")),
  })
  build(project, { TERM_NAME: 'spring' })
  expect(build(project, { TERM_NAME: 'autumn' }).ran).toEqual(['lessons/a.md', 'lessons/b.md'])
  expect(project.page()).toContain('autumn')
})

test.each([
  ['the environment', 'process.env.WORD'],
  ['a file, through a module that it loads late', "(await import('node:fs')).readFileSync('word.txt', 'utf8')"],
])('a page follows a plugin that reads %s', (_, value) => {
  const plugin = `() => async (tree) => void tree.children.push({ type: 'text', value: ${value} })`
  const project = new Project({
    'lessons/a.md': '# A',
    'showwork.config.ts': `export default { rehypePlugins: [${plugin}] }`,
  })
  for (const word of ['spring', 'autumn']) {
    project.write('word.txt', word)
    build(project, { WORD: word })
    expect(project.page()).toContain(word)
  }
})

test('a build needs no cache', () => {
  const project = new Project({ ...lessonsOf({ a: 1 }), '.showwork': 'in the way' })
  expect(project.build().values()).toEqual({ v: '1' })
})

test('a config that prints or leaves a timer disturbs nothing, and one that waits for ever fails', () => {
  const project = new Project({
    'lessons/a.md': '# A',
    'showwork.config.ts': "console.log('hello'); setInterval(() => {}, 10); export default {}",
  })
  expect(build(project).ok).toBe(true)
  project.write('showwork.config.ts', 'await new Promise(() => {})')
  expect(project.fails()).toContain('can never settle')
})
