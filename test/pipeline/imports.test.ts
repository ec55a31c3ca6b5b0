import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { openGate } from '../support/gate.ts'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { importing, ran } from './importing.ts'

const use = (names, from, value = names) => cell(importing(names, from), `record('v', String(${value}))`)

test('one lesson imports a dozen, which also export a name that `await` looks for', () => {
  const ids = Array.from({ length: 12 }, (_, index) => `_${index}`)
  const project = new Project({
    ...Object.fromEntries(ids.map((id) => [`lessons/${id}.md`, cell(`export const ${id} = 1, then = 1900`)])),
    'lessons/a.md': cell(...ids.map((id) => importing(id, id)), `record('v', ${ids.join(' + ')})`),
  })
  expect(project.succeeds(['build']).stderr).not.toContain('Warning')
  expect(project.values().v).toBe('12')
})

describe('what runs', () => {
  test('an importer runs again only for a change to a value that it imports', () => {
    const project = new Project({
      'lessons/a.md': use('x', 'z'),
      'lessons/b.md': cell("import * as z from './z.md'", "record('v', z.y)"),
      'lessons/c.md': cell("const { y } = await import('./z.md')", "record('v', y)"),
      'lessons/z.md': lesson('Words.', cell("export const x = 1, y = Number(await readText('y.txt'))", '// note')),
      'lessons/y.txt': '2',
    })
    expect(ran(project)).toEqual(['a', 'b', 'c', 'z'])
    expect(ran(project)).toEqual([])
    project.replace('lessons/z.md', 'Words', 'Prose')
    expect(ran(project)).toEqual([])
    project.replace('lessons/z.md', '// note', 'export const more = () => 3')
    expect(ran(project)).toEqual(['z'])
    project.replace('lessons/z.md', 'x = 1', 'x = 5')
    expect(ran(project)).toEqual(['a', 'z'])
    project.write('lessons/y.txt', '7')
    expect(ran(project)).toEqual(['b', 'c', 'z'])
    expect(['a', 'b', 'c'].map((id) => project.values(id).v)).toEqual(['5', '7', '7'])
    project.write('lessons/d.md', use('x', 'z'))
    expect(ran(project)).toEqual(['d'])
  })

  test('a long chain and many importers finish with one job, and each lesson runs once', () => {
    const name = (index) => `n${String(index).padStart(2, '0')}`
    const log = "(await import('node:fs')).appendFileSync('../runs.log', '.')"
    const files = { [`lessons/${name(30)}.md`]: cell(log, 'export const n = 0') }
    for (let index = 0; index < 30; index++) {
      const imports = [importing('n as a', name(index + 1)), importing('n as b', name(Math.min(30, index + 2)))]
      files[`lessons/${name(index)}.md`] = cell(...imports, log, 'export const n = a + b + 1', "record('v', n)")
    }
    const project = new Project(files).build('--jobs', '1')
    expect(project.values('n00').v).toBe('2178308')
    expect(project.read('runs.log')).toHaveLength(31)
  })

  test('lessons run side by side, however many are waiting for one of them', async () => {
    const gate = await openGate()
    const waiting = Array.from({ length: 20 }, (_, index) => [`lessons/a${index}.md`, use('x', '_x')])
    const project = new Project({
      ...Object.fromEntries(waiting),
      'lessons/_x.md': cell(gate.stop('x'), 'export const x = 1'),
      'lessons/z.md': cell(gate.stop('z')),
    })
    const ended = once(project.start(['build', '--jobs', '2']), 'exit')
    await gate.during('x', () => gate.during('z', () => {}))
    expect(await ended).toEqual([0, null])
  })

  test('importers agree with the page of a lesson that reads the clock, in every build', () => {
    const project = new Project({
      'lessons/a.md': use('now', 'm'),
      'lessons/b.md': use('fixed', '_clock'),
      'lessons/m.md': cell('export const now = Date.now()', "record('v', String(now))"),
      'lessons/z.md': use('now', 'm'),
      'lessons/_clock.md': cell('export const fixed = Date.now() > 0'),
    }).build()
    const first = project.values('m').v
    const { stdout } = project.succeeds(['build'])
    expect(stdout).toMatch(/Ran lessons\/_clock.md .*every build.*clock/)
    expect(stdout).toMatch(/Ran lessons\/a.md .*: `now` of lessons\/m.md changed/)
    expect(stdout).not.toContain('lessons/b.md')
    expect(project.values('m').v).not.toBe(first)
    expect([project.values('a').v, project.values('z').v]).toEqual(Array(2).fill(project.values('m').v))
  })

  test('a shard runs what it imports, and keeps what other shards have cached', () => {
    const project = new Project({
      'lessons/a.md': use('x', 'b'),
      'lessons/b.md': cell('export const x = 1'),
      'lessons/c.md': 'Words.',
      'lessons/d.md': use('y', '_data/prepare'),
      'lessons/_data/prepare.md': cell('export const y = 2'),
    })
    expect(ran(project, '--shard', '2/2')).toEqual(['_data/prepare', 'b', 'd'])
    expect(ran(project, '--shard', '1/2', '--out', 'one')).toEqual(['a'])
    expect(project.has('one/b.html')).toBe(false)
    expect(ran(project)).toEqual([])
    expect(ran(project, '--no-cache', '--shard', '1/2')).toEqual(['a', 'b'])
    expect(Object.keys(project.files('site')).filter((file) => file.includes('prepare'))).toEqual([])
  })

  test('`diff` runs no cell, and knows an importer only while its imports are cached', () => {
    const project = new Project({ 'lessons/a.md': use('x', '_p'), 'lessons/_p.md': cell('export const x = 1') }).build()
    execFileSync('git', ['init', '-q'], { cwd: project.root })
    const outdated = () => JSON.parse(project.succeeds(['diff', '--format', 'json']).stdout).outdated
    project.write('lessons/_p.md', `Words.\n\n${project.read('lessons/_p.md')}`)
    expect(outdated()).toEqual({ stale: [], unknown: [] })
    project.replace('lessons/_p.md', '= 1', "= (await import('node:fs')).writeFileSync('ran', '')")
    expect(outdated()).toEqual({ stale: [], unknown: ['lessons/a.md'] })
    expect(project.has('lessons/ran')).toBe(false)
  })

  test('a cached cell depends on the values imported above it, and its variables can be exported', () => {
    const project = new Project({
      'lessons/_p.md': cell('export const above = 1, below = 2'),
      'lessons/a.md': use('stamp', 'm', 'stamp.join()'),
      'lessons/m.md': lesson(
        cell(importing('above', '_p')),
        cell('//| cache: true', 'export const stamp = [above, Date.now()]'),
        use('below', '_p'),
      ),
    }).build()
    const first = project.values().v
    project.replace('lessons/_p.md', '= 2', '= 3')
    expect(ran(project)).toEqual(['_p', 'm'])
    expect([project.values().v, project.values('m').v]).toEqual([first, '3'])
    project.replace('lessons/_p.md', '= 1', '= 4')
    expect(project.build().values().v).toMatch(/^4,/)
  })
})

describe('values', () => {
  test('are copies, as of the end of the lesson, in every form of export', () => {
    const project = new Project({
      'lessons/z.md': lesson(
        cell(
          'const row = { at: new Date(0), seen: new Map([[1n, new Set([NaN])]]) }',
          'export const pair = [row, row], all = new Int16Array([1, 2, 3, 4, 5, 6]), tail = all.subarray(4)',
          'export let count = 1',
          'export const twice = 1',
          'export type Row = typeof row',
          'export enum Side { Left, Right }',
        ),
        cell('count++', 'const twice = 2', 'export { row as first }', 'export default { size: 3 }'),
      ),
      'lessons/a.md': lesson(
        cell("import options, { pair, first, all, tail, count, twice, Side, Row } from './z.md'", 'all[4] = 9'),
        cell(
          "import { first as again } from '../lessons/z.md'",
          'const row: Row = pair[0]',
          "record('same', row === pair[1] && row === first && first === again)",
          "record('v', [+row.at, [...row.seen.get(1n)!], tail, count, twice, Side.Right, options.size].join(' '))",
        ),
      ),
      'lessons/b.md': use('tail', 'z', '[tail, tail.buffer.byteLength]'),
    }).build()
    expect(project.values()).toEqual({ same: 'true', v: '0 NaN 9,6 2 1 1 3' })
    expect(project.values('b').v).toBe('5,6,4')
    project.succeeds(['check'])
  })

  test('reach exercises, which may import more', () => {
    const solution = `${importing('y', '_p')}\nconst sum = x + y`
    const project = new Project({
      'lessons/_p.md': cell('export const x = 1, y = 2'),
      'lessons/a.md': lesson(
        frontMatter('interactive: true'),
        use('x', '_p'),
        ':::exercise',
        fence('ts starter', 'const sum = ('),
        fence('ts solution', solution),
        fence('ts check', "claim('Three', sum === 3)"),
        ':::',
      ),
    }).build()
    project.replace('lessons/_p.md', 'y = 2', 'y = 5')
    expect(project.fails()).toContain('This claim is false: "Three"')
  })

  test('that are large stay out of JSON, are kept only for an importer, and are replaced when old or damaged', () => {
    const project = new Project({ 'lessons/z.md': cell('export const xs = new Uint8Array(9e6).fill(1)') }).build()
    const large = () =>
      fs
        .readdirSync(project.path('.showwork'), { recursive: true })
        .filter((file) => fs.statSync(project.path(`.showwork/${file}`)).size > 1e6)
    expect(large()).toEqual([])
    project.write('lessons/a.md', use('xs', 'z', 'xs.at(-1)'))
    expect(project.succeeds(['build']).stdout).toContain('a lesson now imports it')
    project.replace('lessons/z.md', 'fill(1)', 'fill(2)')
    project.build()
    expect(large()).toEqual([expect.stringMatching(/^exports/)])

    fs.writeFileSync(project.path(`.showwork/${large()[0]}`), Buffer.alloc(9e6))
    project.replace('lessons/a.md', '-1', '-2')
    expect(ran(project)).toEqual(['a', 'z'])
    expect(project.values().v).toBe('2')
    for (const id of ['a', 'z']) project.write(`lessons/${id}.md`, 'Words.')
    project.build()
    expect(large()).toEqual([])
  })
})

describe('errors', () => {
  test('each wrong import has its place, cause and remedy', () => {
    const project = new Project({
      'lessons/train.md': cell(
        'export const model = { predict() {} }, weights = [1], proxy = new Proxy({}, { ownKeys() { throw 1 } })',
        'export class Net {}',
        'export const net = new Net()',
      ),
      'lessons/draft.md': lesson('---\ndraft: true\n---', cell('export const x = 1')),
      'lessons/helper.ts': "export { weights } from './train.md'",
      'lessons/fine.md': use('weights', 'train'),
      'lessons/1.md': use('model', 'train'),
      'lessons/2.md': cell("import * as train from './train.md'", 'train.net'),
      'lessons/3.md': use('weigths', 'train'),
      'lessons/4.md': use('unexported', 'train'),
      'lessons/deep/4.md': use('model', 'trian'),
      'lessons/5.md': use('x', 'draft'),
      'lessons/6.md': cell("import { weights } from './helper.ts'", 'weights'),
      'lessons/7.md': cell("await import('./' + 'train.md')"),
      'lessons/8.md': cell("import { x } from '../README.md'", 'x'),
      'lessons/80.md': cell("import { weights } from './train'", 'weights'),
      'lessons/9.md': cell("import '../lessons/9.md'"),
    })
    const errors = project.fails().split(/^(?=lessons\S+: error)/m)
    expect(errors).toEqual(
      [
        /^lessons\/9.md:2:.*imports itself/,
        /^lessons\/1.md:2:.*`model.predict` is a function[\s\S]*fix: Lessons share only data/,
        /^lessons\/2.md:3:.*`net` cannot be imported.*it is an instance of `Net`/,
        /^lessons\/3.md:2:[\s\S]*Did you mean `weights`/,
        /^lessons\/4.md:2:[\s\S]*put `export` before its declaration/,
        /^lessons\/5.md:2:.*is a draft/,
        /^lessons\/helper.ts:1:.*A helper file cannot import/,
        /^lessons\/7.md:2:.*computed path/,
        /^lessons\/8.md:2:.*outside `lessons\/`/,
        /^lessons\/80.md:2:[\s\S]*Did you mean the lesson `.\/train.md`/,
        /^lessons\/deep\/4.md:2:23.*no lesson at `.\/trian.md`[\s\S]*Did you mean `..\/train.md`/,
      ].map((pattern) => expect.stringMatching(pattern)),
    )
  })

  test('a cycle is shown once, and is mended by an edit to any lesson in it', () => {
    const link = (next) => cell(importing('x as y', next), 'export const x = y')
    const project = new Project({ 'lessons/a.md': link('_b'), 'lessons/_b.md': link('c'), 'lessons/c.md': link('a') })
    const shown = project.fails().match(/cycle: .*/g)
    expect(shown).toEqual(['cycle: lessons/_b.md → lessons/c.md → lessons/a.md → lessons/_b.md.'])
    project.write('lessons/_b.md', cell('export const x = 1'))
    project.build()
  })

  test('those of a file without a page are reported once, at their place, and never give way to old values', () => {
    const project = new Project({
      'lessons/_p.md': cell('export const x = 1', '// end'),
      'lessons/a.md': use('x', '_p'),
      'lessons/b.md': use('x', '_p'),
    }).build()
    project.replace('lessons/_p.md', '// end', "throw new Error('Broken')")
    for (const args of [
      ['build'],
      ['build'],
      ['check', 'lessons/a.md'],
      ['export', 'lessons/a.md', '--to', 'script'],
    ]) {
      const { status, stdout, stderr } = project.run(args)
      expect(status).toBe(1)
      expect((stdout + stderr).match(/^lessons\/_p.md:3:\d+: error.*Broken/gm)).toHaveLength(1)
      expect(stdout + stderr).toMatch(/lessons\/a.md:2:.*did not run, since lessons\/_p.md has an error/)
    }
  })

  test('a syntax error, or an import of types, runs no other lesson', () => {
    const project = new Project({
      'lessons/_p.md': cell('export type N = number', "throw new Error('Ran')"),
      'lessons/a.md': cell("import type { N } from './_p.md'", 'const n: N = 1'),
    }).build()
    project.write('lessons/a.md', lesson(use('x', '_p'), cell('const = 1')))
    expect(project.fails()).toMatch(/Syntax error[\s\S]*failed with 1 error/)
  })

  test('a folder that becomes a draft can no longer be imported from outside', () => {
    const project = new Project({
      'lessons/a.md': use('x', 'f/_p'),
      'lessons/f/_p.md': cell('export const x = 1'),
    }).build()
    project.write('lessons/f/index.md', '---\ndraft: true\n---\n')
    expect(project.fails()).toContain('is a draft')
  })
})
