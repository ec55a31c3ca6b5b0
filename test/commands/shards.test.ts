import { cpSync } from 'node:fs'
import { expect, test } from 'vitest'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const page = (n) =>
  lesson(
    `# Part ${n} has {{total}}`,
    `See [the next](part-${(n + 1) % 5}.md#more).\n\n## More`,
    cell("import { twice } from './twice.ts'", `record('total', twice((await readCsv('data.csv')).length) + ${n})`),
    cell(`figure('line', { marks: [Plot.lineY([1, ${n}, rng(1).random()])] }, { alt: 'A line.' })`),
  )
const files = {
  ...Object.fromEntries([0, 1, 2, 3, 4].map((n) => [`lessons/course/part-${n}.md`, page(n)])),
  'lessons/clock.md': lesson(cell("record('later', Date.now() > 0)")),
  'lessons/course/twice.ts': 'export const twice = (n: number) => 2 * n',
  'lessons/course/data.csv': 'a\n1\n2\n',
}
const build = (project, ...args) => JSON.parse(project.succeeds(['build', '--json', ...args]).stdout)

test.each([[['.showwork']], [['.showwork', 'site', 'snapshots']]])(
  'with %j of all shards, one last build gives the very same site',
  (folders) => {
    const whole = new Project(files)
    const { ran: all } = build(whole)
    const last = new Project(files)
    const shares = [1, 2, 3].flatMap((index) => {
      const machine = new Project(files)
      const { ran } = build(machine, '--shard', `${index}/3`)
      for (const folder of folders) cpSync(machine.path(folder), last.path(folder), { recursive: true })
      return ran
    })
    expect(shares.sort()).toEqual(all.sort())
    expect(build(last).ran).toEqual(['lessons/clock.md'])
    expect(last.files('site')).toEqual(whole.files('site'))
    expect(last.files('snapshots')).toEqual(whole.files('snapshots'))
  },
)

test('a check of one shard minds its own lessons, and the snapshots of none', () => {
  const project = new Project({ ...files, 'lessons/gone.md': files['lessons/clock.md'] }).build()
  project.replace('lessons/course/part-0.md', '+ 0)', '+ 100)')
  project.replace('lessons/course/part-2.md', 'import {', "const n: number = 'a'\nimport {")
  expect(project.succeeds(['check', '--shard', '1/2']).stdout).toContain('Checked 4 lessons')
  expect(project.fails(['check', '--shard', '2/2'])).toContain('The check failed with 2 errors.')
  project.succeeds(['check', '--shard', '9/9'])
  project.remove('lessons/gone.md')
  expect(project.fails(['check', '--shard', '1/2'])).toContain('`snapshots/gone.yaml` is orphaned')
})

test.each([
  ['[b](b.md#none)', {}, 'has no heading or label `#none`'],
  ['[b](b.md#fig-none)', {}, 'Did you mean `#fig-line`?'],
  ['[b](b.md)', { 'lessons/b.md': '---\ndraft: true\n---' }, 'which is a draft'],
  ['[b](c/)', { 'lessons/c/d.md': '---\ndraft: true\n---' }, 'neither a file nor a folder with lessons'],
  ['[b](b.md#fig-line)', { 'lessons/b.md': lesson(cell("throw new Error('stop')")) }, 'Error: stop'],
  ['![x](b.html/x.png)', { 'lessons/b.html/x.png': '' }, 'needs the path `b.html`'],
])('a partial check fails as a whole one does on %s with %j', (text, others, fault) => {
  const figure = cell("figure('line', { marks: [Plot.lineY([1, 2])] }, { alt: 'A line.' })")
  const project = new Project({ 'lessons/a.md': text, 'lessons/b.md': lesson('## More', figure), ...others })
  for (const call of [[], ['lessons/a.md'], ['--shard', '1/9']])
    expect(project.fails(['check', ...call])).toContain(fault)
})

test('a partial check runs another lesson only for an anchor that needs results, and leaves its faults alone', () => {
  const project = new Project({
    'lessons/a.md': '[b](b.md#more) [c](c.md#fig-line)',
    'lessons/b.md': lesson('## More', '[x](none.md) ![y](none.png) {{z}}', cell("throw new Error('stop')")),
    'lessons/c.md': lesson(cell("figure('line', { marks: [Plot.lineY([1, 2])] }, { alt: 'A line.' })")),
  })
  expect(project.succeeds(['check', 'lessons/a.md']).stdout).toContain('Checked 1 lesson ')
})
