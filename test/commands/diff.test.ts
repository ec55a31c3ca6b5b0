import { execFileSync } from 'node:child_process'
import { chmodSync } from 'node:fs'
import { expect, test } from 'vitest'
import { commit, git } from '../support/git.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { command, Project } from '../support/project.ts'

const filter = lesson(
  frontMatter('languages: [en, hi]'),
  '# Filter',
  'It knows {{rules}} rules. It peaks at {{peak}} with {{rules}} of them. That is about {{peak:.1f}}.',
  '[hi] इसमें {{rules}} नियम हैं। शिखर {{peak}} है।',
  cell(
    'const peak = 0.942',
    "record('peak', peak, '.1%'); record('rules', 40)",
    "console.log('peak', peak)",
    "figure('curve', { marks: [Plot.lineY([0.5, peak, 0.8])] }, { alt: 'A peak of {{peak}}.' })",
  ),
)

function committed(files = filter) {
  const project = new Project(files).build()
  commit(project.root)
  return project
}

const json = (project, ...args) => JSON.parse(project.succeeds(['diff', '--format', 'json', ...args]).stdout)

test('a changed value is shown with the sentences that now read otherwise, and no others', () => {
  const project = committed()
  expect(project.succeeds(['diff']).stdout).toBe('No results changed since HEAD.\n')
  project.replace('lessons/a.md', '0.942', '0.931')
  expect(project.build().succeeds(['diff']).stdout).toBe(`a
  peak  94.2% → 93.1%  (-1.1 points)

  lessons/a.md:7 (en)
    It peaks at [94.2% → 93.1%] with 40 of them.
  lessons/a.md:9 (hi)
    शिखर [94.2% → 93.1%] है।
  lessons/a.md:15 (en)
    A peak of [94.2% → 93.1%].

  Output changed
    - peak 0.942
    + peak 0.931

  Figure "curve" redrawn

1 lesson changed since HEAD: 1 value, 3 sentences, 1 output, 1 figure.
`)
  expect(project.succeeds(['diff', '--format=markdown']).stdout).toContain(
    '- Line 7 (en): It peaks at <del>94.2%</del> <ins>93.1%</ins> with 40 of them.\n',
  )
  expect(project.succeeds(['diff', '--format=html']).stdout.match(/<img /g)).toHaveLength(6)
  expect(json(project).lessons[0].sentences[1]).toEqual({
    file: 'lessons/a.md',
    line: 9,
    lang: 'hi',
    keys: ['peak'],
    before: 'शिखर 94.2% है।',
    after: 'शिखर 93.1% है।',
  })
})

test('a sentence that names its format follows that format, whichever one is recorded', () => {
  const project = committed(
    lesson('Fixed {{a:.1f}}. Own {{a}}. Same {{b:.1f}}.', cell("record('a', 1.25, '.1f'); record('b', 2, '.1f')")),
  )
  project.replace('lessons/a.md', "1.25, '.1f'", "1.25, '.2f'")
  project.replace('lessons/a.md', "'b', 2", "'b', 3")
  expect(json(project.build()).lessons[0].sentences.map(({ after }) => after)).toEqual(['Own 1.25.', 'Same 3.0.'])
})

test('a renamed lesson is compared with its old self, at any ref', () => {
  const project = committed()
  git(project.root, 'tag', '007')
  project.write('lessons/spam/b #1.md', filter.replace("'rules', 40", "'rules', 41").replace("'curve'", "'rise'"))
  project.remove('lessons/a.md')
  commit(project.build().root)
  const [change, ...others] = json(project, '007').lessons
  expect(others).toEqual([])
  expect(change).toMatchObject({
    id: 'spam/b #1',
    from: 'a',
    figures: [{ name: 'rise', from: 'curve', redrawn: false }],
  })
  expect(change.sentences[0].after).toBe('It knows 41 rules.')
  expect(json(project, '--', '007').lessons).toEqual([change])
})

test('it runs no cell, and says when the snapshots are behind', () => {
  const project = committed()
  project.replace('lessons/a.md', 'It knows', 'It has')
  expect(json(project).outdated).toEqual({ stale: [], unknown: [] })
  project.replace('snapshots/a.yaml', '"40"', '"39"')
  expect(project.succeeds(['diff']).stdout).toContain(
    'The snapshots are out of date for lessons/a.md. Run "showwork build"',
  )
  project.replace('lessons/a.md', 'const peak', "(await import('node:fs')).writeFileSync('ran', '')\nconst peak")
  expect(project.succeeds(['diff']).stdout).toContain('The snapshots may be out of date for lessons/a.md')
  expect(project.has('lessons/ran')).toBe(false)
})

test('before the first commit every lesson is new', () => {
  const project = new Project(filter).build()
  git(project.root, 'init')
  expect(json(project)).toMatchObject({ commit: null, lessons: [{ id: 'a', status: 'added' }] })
})

test.each([
  [['diff'], 'This project is not in a git repository'],
  [['diff', '--format', 'pdf'], '--format takes one of text, markdown, html, json, not "pdf".'],
  [['diff', 'main', '--', 'lessons'], 'diff takes one git ref'],
])('%j is a wrong call', (args, message) => {
  const { status, stdout, stderr } = new Project('Text.').run(args)
  expect([status, stdout]).toEqual([2, ''])
  expect(stderr).toContain(message)
})

test.each([
  ['a clone', '.', []],
  ['a worktree', 'linked', []],
  ['a clone that git is pointed at', '.', ['--git-dir=.git', '--work-tree=.']],
])("in the pre-commit hook of %s, a sub-folder's project is compared with its own past", (_, folder, options) => {
  const project = new Project({ 'course/lessons/a.md': lesson(cell("record('n', 1)")), '.gitignore': '/linked' })
  const buildIn = (cwd) => execFileSync(process.execPath, [command, 'build'], { cwd: project.path(cwd) })
  buildIn('course')
  commit(project.root)
  git(project.root, 'worktree', 'add', 'linked')
  const call = `"${process.execPath}" "${command}" diff --format json`
  project.write('.git/hooks/pre-commit', `#!/bin/sh\ncd course && ${call} > report.json\n`)
  chmodSync(project.path('.git/hooks/pre-commit'), 0o755)

  project.replace(`${folder}/course/lessons/a.md`, '1', '2')
  buildIn(`${folder}/course`)
  git(project.path(folder), ...options, 'commit', '--all', '--message=Change')
  expect(JSON.parse(project.read(`${folder}/course/report.json`)).lessons).toMatchObject([
    { id: 'a', status: 'changed', values: [{ before: '1', after: '2' }] },
  ])
})
