import fs from 'node:fs'
import { expect, test } from 'vitest'
import { visibleText } from '../notebook/support.ts'
import { serve } from '../support/dev.ts'
import { commit } from '../support/git.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const stamp = "record('stamp', String(process.hrtime.bigint()))"
const fit = lesson(cell("record('r2', await readJson<number>('r2.json'))"))
const course = (more = {}) =>
  new Project({
    'lessons/a.md': lesson('Nothing here. It explains {{stats/fit.md#r2:.1f}} of it.'),
    'lessons/stats/fit.md': fit,
    'lessons/stats/r2.json': '0.76',
    ...more,
  })
const report = (project, ...args) => JSON.parse(project.succeeds(['build', '--json', ...args]).stdout)
const shown = (project, id) => visibleText(project.page(id))

test('a changed value reaches the pages that quote it, and runs none of their cells', () => {
  const project = course({
    'lessons/b.md': lesson('# Fit {{stats/fit.md#r2}}', cell("record('n', 5)")),
    'lessons/stats/fit.md': lesson('Of {{/b.md#n}} and {{fit.md#r2}}.', fit),
  }).build('--jobs', '1')
  expect(shown(project, 'stats/fit')).toContain('Of 5 and 0.76.')
  project.write('lessons/stats/r2.json', '0.31')
  expect(report(project).ran).toEqual(['lessons/stats/fit.md'])
  expect(project.values()).toEqual({ 'stats/fit.md#r2:.1f': '0.3' })
  expect(shown(project, 'index')).toContain('Fit 0.31')

  project.replace('lessons/stats/fit.md', '```ts', '```ts\n//| label: moved')
  expect(report(project).ran).toEqual([])
  expect(project.page()).toContain('href="stats/fit.html#moved">0.3<')
  expect(report(project).written).toBe(0)
})

test('check and diff show the sentence that changed in the quoting lesson', () => {
  const project = course().build()
  commit(project.root)
  project.write('lessons/stats/r2.json', '0.31')
  const sentence = 'It explains [0.8 → 0.3] of it.'
  const diff = (format) => project.succeeds(['diff', '--format', format]).stdout
  expect(JSON.parse(diff('json')).outdated.unknown).toContain('lessons/a.md')
  expect(project.fails(['check', 'lessons/a.md'])).toContain(sentence)

  project.build()
  expect(diff('text')).toContain(`lessons/a.md:1\n    ${sentence}`)
  for (const format of ['markdown', 'html']) expect(diff(format)).toMatch(/It explains .*0\.8.*0\.3.* of it\./)
  expect(JSON.parse(diff('json')).lessons[0].sentences).toMatchObject([
    { keys: ['stats/fit.md#r2:.1f'], before: 'It explains 0.8 of it.', after: 'It explains 0.3 of it.' },
  ])
})

test.each([
  ['on every build', [stamp], []],
  ['from a cached cell, when told to', ['//| cache: true', stamp], ['--no-cache', '--shard', '2/2']],
])('both pages agree on a lesson that reads the clock %s', (_, lines, flags) => {
  const project = new Project({
    'lessons/a.md': lesson('At {{z.md#stamp}}.', cell("record('n', 1)")),
    'lessons/z.md': lesson(cell(...lines)),
  }).build()
  const first = project.values('z').stamp
  project.build(...flags)
  expect(report(project).ran).not.toContain('lessons/a.md')
  expect(project.values('z').stamp).not.toBe(first)
  expect(shown(project)).toContain(`At ${project.values('z').stamp}.`)
})

test('both pages agree when another command has run a cached cell again since the last build', () => {
  const source = lesson(cell('//| cache: true', stamp))
  const quoting = 'At {{z.md#stamp}}.'
  const project = new Project({ 'lessons/a.md': quoting, 'lessons/b.md': quoting, 'lessons/z.md': source }).build()
  for (const text of [source.replace('record', ';record'), source]) {
    project.write('lessons/z.md', text)
    project.succeeds(['export', 'lessons/z.md', '--to', 'script'])
  }
  project.write('lessons/a.md', `${quoting} Edited.`)
  expect(report(project).ran).toEqual([])
  for (const id of ['a', 'b']) expect(shown(project, id)).toContain(`At ${project.values('z').stamp}.`)
})

test('a shard runs the lesson that it quotes, and publishes only its own', () => {
  const project = course().build('--shard', '1/2')
  expect(project.page()).toContain('href="stats/fit.html#cell-1">0.8<')
  expect(project.has('site/stats/fit.html')).toBe(false)
})

test('a value from a lesson without a page is plain text, with no more digits than it shows', () => {
  const project = new Project({
    'lessons/_prepare.md': lesson(cell("record('mean', 61.2345)", "record('name', 'Asha Rao')")),
    'lessons/a.md': lesson(frontMatter('interactive: true'), 'Mean {{_prepare.md#mean:.0f}}.', cell('1')),
  }).build()
  expect(project.page()).toContain('<p>Mean 61.</p>')
  expect(JSON.stringify([project.files('site'), project.files('snapshots')])).not.toMatch(/Asha Rao|61\.2345/)
  expect(Object.keys(project.files('snapshots'))).toEqual(['.showwork-files', 'a.yaml'])
})

test('a linked course and a name in another Unicode form are found as a link finds them', () => {
  const project = new Project({
    'lessons/a.md': lesson(`{{course/${'é'.normalize('NFC')}.md#n}} {{_é.md#n}}`, cell("record('n', 1)")),
    [`elsewhere/${'é'.normalize('NFD')}.md`]: lesson('Back {{../a.md#n}}', cell("record('n', 2)")),
    [`lessons/_${'é'.normalize('NFD')}.md`]: lesson(cell("record('n', 3)")),
  })
  fs.symlinkSync(project.path('elsewhere'), project.path('lessons/course'), 'junction')
  expect(project.build().page()).toContain('href="course/%C3%A9.html#cell-1">2</a> 3')
  expect(shown(project, 'course/é')).toContain('Back 1')
})

test.each([
  ['lessons/stats/fit.md', lesson(frontMatter('draft: true'), cell("throw new Error('ZQX')")), 'which is a draft'],
  ['lessons/stats/index.md', frontMatter('draft: true'), '`lessons/stats/index.md` makes a draft'],
])('a published lesson cannot quote what %s has made a draft', (file, text, message) => {
  const project = course().build()
  project.write(file, text)
  const printed = project.fails(['build', '--shard', '1/3'])
  expect(printed).toContain(message)
  expect(printed).toContain('lessons/a.md:1:27')
  expect(printed).not.toContain('ZQX')
})

test.each([
  ['fit.md', 'there is no such lesson', 'Did you mean `stats/fit.md`?'],
  ['stats/fat.md', 'there is no such lesson', 'Did you mean `stats/fit.md`?'],
  ['../_notes.md', 'only what is in `lessons/` can be quoted', ''],
  ['.git/_notes.md', 'there is no such lesson', ''],
  ['_broken.md', '`lessons/_broken.md`, which has errors', 'lessons/_broken.md:2'],
])('quoting %s is an error', (path, message, more) => {
  const printed = course({
    'lessons/a.md': `{{${path}#r2}}`,
    '_notes.md': fit,
    'lessons/.git/_notes.md': fit,
    'lessons/_broken.md': lesson(cell("throw new Error('no')")),
  }).fails()
  expect(printed).toContain(message)
  expect(printed).toContain(more)
})

test('dev follows a quoted lesson from before it exists, and lets a draft quote a draft', async () => {
  const draft = frontMatter('draft: true')
  const project = new Project({ 'lessons/a.md': lesson(draft, 'N={{z.md#n}}') })
  const dev = await serve(project)
  await dev.shows('/a.html', 'no such lesson')
  project.write('lessons/n.json', '41')
  project.write('lessons/z.md', lesson(draft, cell("record('n', await readJson('n.json'))")))
  await dev.shows('/a.html', '>41</a>')
  project.write('lessons/n.json', '42')
  await dev.shows('/a.html', '>42</a>')
  project.write('lessons/a.md', 'N={{z.md#n}}')
  await dev.shows('/a.html', 'which is a draft')
  project.replace('lessons/z.md', 'draft: true', 'draft: false')
  project.write('lessons/n.json', '43')
  await dev.shows('/a.html', '>43</a>')
})
