import { expect, test } from 'vitest'
import { cell, lesson } from '../../support/markdown.ts'
import { Project } from '../../support/project.ts'

test('late output belongs to the cell that started the work', () => {
  const project = new Project(
    lesson(
      cell(
        '// hide',
        "import fs from 'node:fs'",
        'const later = (text) => new Promise((done) => setTimeout(() => done(console.log(text))))',
        "const work = [later('ZQX timer'), fs.promises.readFile('a.md').then(() => table([{ ZQX: 1 }]))]",
      ),
      cell("console.log('own ' + 'first', Promise.resolve(1)); await Promise.all(work); await later('own ' + 'late')"),
    ),
  ).build()
  expect(JSON.stringify([project.files('site'), project.files('snapshots')])).not.toContain('ZQX')
  expect(project.read('snapshots/a.yaml')).toMatch(/own first Promise \{ 1 \}\s+own late/)
})

test('so does the output of a read that is the only work left', () => {
  const hidden = cell(
    '// hide',
    "import fs from 'node:fs'",
    "const read = fs.promises.readFile('a.md').then(() => console.log('ZQX'))",
  )
  const project = new Project(lesson(hidden, cell("await read; console.log('own')"))).build()
  expect(project.snapshot().outputs).toEqual([{ text: 'own\n' }])
})

test('a later cell may see to a failed promise, but not after a wait', () => {
  const rejecting = cell("const failed = Promise.reject(new Error('no'))")
  const catching = cell("record('v', await failed.catch(({ message }) => message))")
  expect(new Project(lesson(rejecting, catching)).build().values()).toEqual({ v: 'no' })
  const waiting = cell('await new Promise((done) => setTimeout(done, 1e6))')
  expect(new Project(lesson(rejecting, waiting, catching)).fails()).toContain(
    'lessons/a.md:2:31: error: A promise failed with nothing awaiting it.',
  )
})

test('standard output is a stream', () => {
  const project = new Project(
    lesson(
      cell(
        "import { pipeline } from 'node:stream/promises'",
        "await pipeline(['pip', 'ed'], process.stdout); void process.stdout.write(' after')",
      ),
    ),
  )
  expect(project.build().read('snapshots/a.yaml')).toContain('piped after')
})

test("a lesson's listeners on the process are its own", () => {
  const listening = "process.removeAllListeners().on('unhandledRejection', () => record('heard', true))"
  const project = new Project(lesson(cell(listening), cell("record('n', process.listenerCount('unhandledRejection'))")))
  expect(project.build().values()).toEqual({ n: '1' })
  expect(project.read('snapshots/a.yaml')).toContain('process {}')
})

test.each([
  ['a read that fails', "const rows = readCsv('mraks.csv'); rows.map((row) => row.x)"],
  ['a chain of promises', "void (async () => { for (let i = 0; i < 50; i++) await 0; throw 'late' })(); null.x"],
  ['a tick', "process.nextTick(() => { throw 'late' }); null.x"],
  ['a timer', "setTimeout(() => { throw 'late' }); null.x"],
  ['output', "void (async () => { await 0; await 0; await 0; await 0; await 0; record('late', 1) })(); null.x"],
])('a lesson that throws does not leave %s to the next', (_, code) => {
  const next = lesson(cell("await new Promise((done) => setTimeout(done, 20)); record('x', 1)"))
  const project = new Project({ 'lessons/a.md': lesson(cell(code)), 'lessons/b.md': next })
  expect(project.fails(['build', '--jobs', '1']).match(/^lessons\/\w/gm)).toEqual(['lessons/a'])
  project.remove('lessons/a.md')
  expect(project.build().values('b')).toEqual({ x: '1' })
})
