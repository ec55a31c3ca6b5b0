import { once } from 'node:events'
import { expect, test } from 'vitest'
import { openGate } from '../support/gate.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const imports = "import fs from 'node:fs'; import { execFileSync } from 'node:child_process'"
const code = (...lines) => lesson(cell(imports, ...lines))
const inAnotherProcess = (script) => `void execFileSync(process.execPath, ['-e', ${JSON.stringify(script)}])`
const exitOf = async (child) => (await once(child, 'exit'))[0]

test.each([
  ['node:fs', (from, to) => `fs.writeFileSync('${to}', String(${from}))`],
  [
    'another process',
    (from, to) => `void execFileSync(process.execPath, ['-e', \`fs.writeFileSync('${to}', '\${${from}}')\`])`,
  ],
])('a chain of lessons that write through %s is right after one build, in any order', (_, write) => {
  const project = new Project({
    'lessons/a.md': code("record('n', await readJson('second.json'))"),
    'lessons/b.md': code(write("await readJson('first.json') * 10", 'second.json')),
    'lessons/c.md': code(write('1', 'first.json')),
  })
  expect(project.build('--jobs', '1').values()).toEqual({ n: '10' })
  project.write('lessons/c.md', code(write('2', 'first.json')))
  expect(project.build('--jobs', '1').values()).toEqual({ n: '20' })
})

test('check sees what a lesson writes for another', () => {
  const project = new Project({
    'lessons/a.md': code("record('n', await readJson('n.json'))"),
    'lessons/b.md': code("fs.writeFileSync('n.json', '1')"),
  }).build()
  project.replace('lessons/b.md', "'1'", "'2'")
  expect(project.fails(['check', '--jobs', '1'])).toContain('`snapshots/a.yaml` is out of date')
})

test('a picture, a copy and a plugin follow the lesson that writes their file', () => {
  const plugin =
    "() => (tree) => void tree.children.push({ type: 'text', value: fs.readFileSync('lessons/word.txt', 'utf8') })"
  const project = new Project({
    'showwork.config.ts': `import fs from 'node:fs'; export default { rehypePlugins: [${plugin}] }`,
    'lessons/a.md': '[Word](word.txt) [Copy](copy.txt)',
    'lessons/b.md': code("fs.copyFileSync('word.txt', 'copy.txt')"),
    'lessons/c.md': code("fs.writeFileSync('word.txt', 'autumn')"),
    'lessons/word.txt': 'spring',
  }).build('--jobs', '1')
  expect([project.read('site/word.txt'), project.read('site/copy.txt')]).toEqual(['autumn', 'autumn'])
  expect(project.page()).toContain('autumn')
})

test.each([
  ['a scratch file', "fs.writeFileSync('t', 'x'); fs.readFileSync('t'); fs.rmSync('t')", 1],
  ['a temporary folder', `const t = fs.mkdtempSync('t'); fs.readdirSync(t); fs.rmSync(t, { recursive: true })`, 1],
  ['a counter', "fs.writeFileSync('n', String(Number(await readText('n')) + 1))", 1],
  [
    'a folder that it lists',
    "fs.readdirSync('.'); if (!fs.existsSync('o')) fs.mkdirSync('o/p', { recursive: true })",
    1,
  ],
  [
    'a scratch file of another process',
    `${inAnotherProcess("fs.writeFileSync('t', 'x')")}; await readText('t'); ${inAnotherProcess("fs.rmSync('t')")}`,
    1,
  ],
  [
    'a file that another process names at random, and',
    `const t = String(execFileSync(process.execPath, ['-p', 'const t = crypto.randomUUID(); fs.writeFileSync(t, t); t'])).trim()
     await readText(t); execFileSync(process.execPath, ['-e', 'fs.rmSync(process.argv[1])', t])`,
    1,
  ],
  ['a file, through a link,', "fs.symlinkSync('.', 'l'); await readText('l/n'); fs.writeFileSync('n', '1')", 1],
  [
    'a file for a while, through another process,',
    `await readText('n'); ${inAnotherProcess("fs.writeFileSync('n', '1'); fs.writeFileSync('n', '0')")}`,
    2,
  ],
])('a lesson may change %s that it reads', (_, work, runs) => {
  const project = new Project({ 'lessons/a.md': code(work, "fs.appendFileSync('../runs', 'x')"), 'lessons/n': '0' })
  expect(project.build().read('runs')).toHaveLength(runs)
})

test('a file that never comes to rest is named, and nothing is written', () => {
  const pass = (from, to) => code(`fs.writeFileSync('${to}', String(Number(await readText('${from}')) + 1))`)
  const project = new Project({ 'lessons/a.md': pass('m', 'n'), 'lessons/b.md': pass('n', 'm'), 'lessons/m': '0' })
  expect(project.fails(['build', '--jobs', '1'])).toMatch(
    /^lessons\/.\.md: error: `lessons\/[mn]` keeps changing, and this lesson reads it/m,
  )
  expect(project.has('site')).toBe(false)
})

test.each([
  ['through another process', (name) => inAnotherProcess(`fs.writeFileSync('out', '${name}')`)],
  ['after looking for it', (name) => `if (fs.existsSync('out')) fs.rmSync('out'); fs.writeFileSync('out', '${name}')`],
  [
    'and a new log',
    (name) => `fs.readdirSync('.'); fs.writeFileSync(Date.now() + '.log', ''); fs.writeFileSync('out', '${name}')`,
  ],
])('two lessons may write the same scratch file %s', (_, write) => {
  const files = ['a', 'b'].map((name) => [
    `lessons/${name}.md`,
    code(write(name), "record('v', await readText('out'))"),
  ])
  const project = new Project(Object.fromEntries(files)).build()
  expect([project.values('a').v, project.values('b').v]).toEqual(['a', 'b'])
})

test.each([
  ['another process', "String(execFileSync(process.execPath, ['-p', 'fs.readFileSync(`n`, `utf8`)'])).trim()"],
  ['a descriptor that could write', "String(fs.readFileSync(fs.openSync('n', 'r+')))"],
  ['the kit, after appending nothing', "(fs.appendFileSync('n', ''), await readText('n'))"],
])('a lesson that reads through %s follows the one that writes', (_, read) => {
  const project = new Project({
    'lessons/a.md': code(`record('n', ${read})`),
    'lessons/b.md': code("fs.writeFileSync('n', '1')"),
    'lessons/n': '1',
  }).build('--jobs', '1')
  project.replace('lessons/b.md', "'1'", "'2'")
  expect(project.build('--jobs', '1').values()).toEqual({ n: '2' })
})

test('a lesson that starts a process runs once when another writes only what was there', () => {
  const project = new Project({
    'lessons/a.md': code(inAnotherProcess('0'), "fs.appendFileSync('../.runs', 'x')"),
    'lessons/b.md': code("fs.writeFileSync('n', '1')"),
  }).build('--jobs', '1')
  project.remove('.runs')
  expect(project.build('--jobs', '1').read('.runs')).toBe('x')
})

test("a file that arrives between a lesson's listing and its own write is counted", async () => {
  const gate = await openGate()
  const count = "record('n', fs.readdirSync('.').filter((name) => name.endsWith('.csv')).length)"
  const project = new Project(code(count, gate.stop('listed'), "fs.writeFileSync('summary.json', '')"))
  const build = project.start(['build'])
  await gate.during('listed', () => project.write('lessons/new.csv', ''))
  expect([await exitOf(build), project.values()]).toEqual([0, { n: '1' }])
})

test.each([
  ['the project, which the build adds to', "fs.readdirSync('..', { recursive: true }).includes('lessons')"],
  ...(process.platform === 'linux' ? [['/proc', "fs.readFileSync('/proc/self/status').length > 0"]] : []),
])('a lesson may look at %s', (_, look) => {
  expect(new Project(code(`record('v', ${look})`)).build().values()).toEqual({ v: 'true' })
})

test('a file that changes between two reads, and back before the run ends, leaves no trace', async () => {
  const gate = await openGate()
  const read = (key) => `record('${key}', await readJson('m.json'))`
  const project = new Project({
    'lessons/m.json': '50',
    'lessons/a.md': lesson('[Data](m.json)', cell(read('first'), gate.stop('one'), read('second'), gate.stop('two'))),
  })
  const build = project.start(['build'])
  await gate.during('one', () => project.write('lessons/m.json', '90'))
  await gate.during('two', () => project.write('lessons/m.json', '50'))
  expect(await exitOf(build)).toBe(0)
  expect([project.values(), project.read('site/m.json')]).toEqual([{ first: '50', second: '50' }, '50'])
})

test('an older build that ends last does not undo a newer one', async () => {
  const gate = await openGate()
  const project = new Project({ 'lessons/exam.md': 'Questions', 'lessons/a.md': lesson(cell(gate.stop('slow'))) })
  const older = project.start(['build'])
  await gate.during('slow', () => {
    project.write('lessons/exam.md', lesson(frontMatter('draft: true'), 'Questions'))
    project.write('lessons/a.md', 'Quick')
    project.write('showwork.config.ts', "export default { title: 'Renamed' }")
    project.build()
  })
  const newer = project.files('site')
  expect(await exitOf(older)).toBe(0)
  expect(project.files('site')).toEqual(newer)
  expect(project.has('site/exam.html')).toBe(false)
})

test('a page follows a plugin package that reads the clock', () => {
  const project = new Project({
    'lessons/a.md': '# A',
    'node_modules/stamp/index.js':
      "export default () => (tree) => void tree.children.push({ type: 'text', value: 'at ' + Date.now() })",
    'showwork.config.ts': "import stamp from 'stamp'; export default { rehypePlugins: [stamp] }",
  }).build()
  const before = Date.now()
  expect(
    Number(
      project
        .build()
        .page()
        .match(/at (\d+)/)[1],
    ),
  ).toBeGreaterThan(before)
})

test('a lesson that reads through another process follows the writer of a file that it also links to', () => {
  const read = "String(execFileSync(process.execPath, ['-p', 'fs.existsSync(`NOTES`)'])).trim()"
  const project = new Project({
    'lessons/a.md': lesson('[Notes](NOTES)', cell(imports, `record('found', ${read})`)),
    'lessons/b.md': code("fs.writeFileSync('NOTES', 'text')"),
  })
  expect(project.build('--jobs', '1').values()).toEqual({ found: 'true' })
})

test('lessons that share a scratch file come to rest, though plugins have every page rendered again', () => {
  const write = (name) => code(`if (fs.existsSync('out')) fs.rmSync('out'); fs.writeFileSync('out', '${name}')`)
  const project = new Project({
    'showwork.config.ts': 'export default { rehypePlugins: [() => () => {}] }',
    'lessons/a.md': write('a'),
    'lessons/b.md': write('b'),
  })
  expect(project.build('--jobs', '1').has('site/b.html')).toBe(true)
})

test('lessons that restart each other for ever are stopped, also with plugins, and count as run', () => {
  const pass = (from, to) => code(`fs.writeFileSync('${to}', String(Number(await readText('${from}')) + 1))`)
  const project = new Project({
    'showwork.config.ts': 'export default { rehypePlugins: [() => () => {}] }',
    'lessons/a.md': pass('m', 'n'),
    'lessons/b.md': pass('n', 'm'),
    'lessons/m': '0',
  })
  const { ran, diagnostics } = JSON.parse(project.run(['build', '--jobs', '1', '--json']).stdout)
  expect(ran).toEqual(['lessons/a.md', 'lessons/b.md'])
  expect(diagnostics[0].code).toBe('input-keeps-changing')
})

test('a lesson that starts a process costs check no second pass', () => {
  const project = new Project({
    'showwork.config.ts': "import fs from 'node:fs'; fs.appendFileSync('.passes', 'x'); export default {}",
    'lessons/a.md': code(inAnotherProcess('0')),
  })
  project.run(['check'])
  expect(project.read('.passes')).toBe('x')
})

// Which of two runs wrote a file is unknown if they overlap or follow each other closely, so the order matters.
test.each([
  ['abcd', '1'],
  ['acdb', '1'],
  ['bcad', '1'],
  ['abcd', '4'],
])(
  'a chain of lessons %s that read and write through other processes is right after one build, in %s jobs',
  (names, jobs) => {
    const copy = (from, to) => code(inAnotherProcess(`fs.copyFileSync('${from}', '${to}')`))
    const chain = [
      code("record('n', String(execFileSync(process.execPath, ['-p', '+fs.readFileSync(`n`)'])).trim())"),
      copy('m', 'n'),
      copy('k', 'm'),
      code("fs.writeFileSync('k', '2')"),
    ]
    const project = new Project({
      ...Object.fromEntries(chain.map((text, at) => [`lessons/${names[at]}.md`, text])),
      ...{ 'lessons/k': '1', 'lessons/m': '0', 'lessons/n': '0' },
    })
    expect(project.build('--jobs', jobs).values(names[0])).toEqual({ n: '2' })
  },
)

test('two lessons that add to one file through other processes are each repeated once', () => {
  const add = (mark) => code(inAnotherProcess(`fs.appendFileSync('log', '${mark}')`))
  const project = new Project({ 'lessons/a.md': add('a'), 'lessons/b.md': add('b') }).build('--jobs', '1')
  expect([...project.read('lessons/log')].sort().join('')).toBe('aabb')
})
