import fs from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { patient, serve } from '../support/dev.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const theorem = (name) => `:::theorem{#thm-${name}}\nTrue.\n:::`
const figure = (name, options) =>
  cell(`figure(${name}, '<svg viewBox="0 0 9 9"><circle r="4"/></svg>', { ${options} })`)
const index = lesson(frontMatter('numbered: true'), '# Book')

test('no published file has a mark, and reordering changes numbers but no snapshot', () => {
  const project = new Project({
    'lessons/c/index.md': index,
    'lessons/c/a.md': lesson(
      frontMatter('order: 1', 'interactive: true', 'description: About @thm-b.'),
      '# Before @thm-b',
      '## On @thm-b',
      '![Like @thm-b](https://a.org/a.png)',
      ':::exercise\nProve @thm-b.\n:::',
      figure("'f'", "caption: 'For @thm-b'"),
    ),
    'lessons/c/b.md': lesson(frontMatter('order: 2'), '# B', '@fig-f', theorem('b')),
  }).build()
  const snapshots = project.files('snapshots')
  const saying = (text) =>
    Object.entries(project.files('site')).flatMap(([file, content]) => (content.includes(text) ? file : []))
  const quoting = saying('Theorem 2.1')
  expect(quoting).toEqual(
    expect.arrayContaining([
      '_showwork/search/0.js',
      'c/_practice.html',
      'c/a.f.dark.svg',
      'c/a.notebook.js',
      'c/a.preview.js',
      'c/index.html',
    ]),
  )
  expect(JSON.stringify([snapshots, project.files('site/c'), project.files('site/_showwork/search')])).not.toMatch(
    /\ufdd1/,
  )
  expect(project.page('c/a')).toContain('<title>1. Before Theorem 2.1 · ')
  expect(project.page('c/a')).toContain('<p class="chapter-number">Chapter 1</p>')

  project.replace('lessons/c/b.md', 'order: 2', 'order: 0')
  expect(project.succeeds(['build']).stdout).toContain(' 0 ran')
  expect([saying('Theorem 2.1'), saying('Theorem 1.1')]).toEqual([[], quoting])
  expect(project.files('snapshots')).toEqual(snapshots)
})

test('an edit writes only the pages whose references have changed', () => {
  const project = new Project({
    'lessons/c/index.md': index,
    'lessons/c/a.md': lesson('# A', theorem('first'), 'Between.', theorem('second')),
    'lessons/c/b.md': lesson('# B', '@thm-first'),
    'lessons/c/c.md': lesson('# C', '@thm-second'),
  }).build()
  function writtenAfter(before, after) {
    const stamps = () => ['a', 'b', 'c', 'index'].map((id) => [id, fs.statSync(project.path(`site/c/${id}.html`)).ino])
    const old = new Map(stamps())
    project.replace('lessons/c/a.md', before, after)
    project.build()
    return stamps().flatMap(([id, stamp]) => (stamp === old.get(id) ? [] : id))
  }
  expect(writtenAfter('Between.', 'Reworded.')).toEqual(['a'])
  expect(writtenAfter('Reworded.', theorem('new'))).toEqual(['a', 'c'])
  expect(project.page('c/c')).toContain('>Theorem 1.3</a>')
})

test('whatever is edited, the site is that of a build from nothing', { timeout: 300_000 }, () => {
  const ids = ['c/a', 'c/b', 'c/part/c', 'd/a']
  const small = fc.nat(2)
  const variant = fc.record({
    order: small,
    before: small,
    title: small,
    to: fc.subarray([0, 1, 2, 3]),
    isChapter: fc.boolean(),
  })
  const source = (at, { order, before, title, to, isChapter }) =>
    lesson(
      frontMatter(`order: ${order}`, ...(isChapter ? [] : ['numbered: false'])),
      `# Title ${title} {#sec-${at}}`,
      ...to.map((each) => `@thm-${each}, @sec-${each} and $\\eqref{eq-${each}}$.`),
      ...Array(before).fill(':::theorem\n$$\\begin{equation}x\\end{equation}$$\n:::'),
      theorem(at),
      `$$y$$ {#eq-${at}}`,
    )
  const first = fc.sample(variant, { seed: 3, numRuns: ids.length })
  const files = Object.fromEntries(ids.map((id, at) => [`lessons/${id}.md`, source(at, first[at])]))
  const project = new Project(files).build()
  const edits = fc.sample(fc.tuple(fc.nat(3), variant, fc.nat(3)), { seed: 5, numRuns: 6 })
  for (const [at, changed, plain] of edits) {
    files[`lessons/${ids[at]}.md`] = source(at, changed)
    files['lessons/c/index.md'] = plain === 0 ? '# Book' : index
    for (const file of [`lessons/${ids[at]}.md`, 'lessons/c/index.md']) project.write(file, files[file])
    expect(project.build().files('site')).toEqual(new Project(files).build().files('site'))
  }
})

test("a partial check finds other lessons' labels, and reports only its own references", () => {
  const project = new Project({
    'lessons/a.md': '@eq-b @fig-plain @fig-made-1',
    'lessons/b.md': lesson('$$x$$ {#eq-b}', '@fig-plain'),
    'lessons/c.md': figure("'plain'", "caption: 'C'"),
    'lessons/d.md': figure("'made-' + 1", "caption: 'D'"),
  }).build()
  project.remove('.showwork')
  project.replace('lessons/b.md', '@fig-plain', '@thm-none')
  project.succeeds(['check', 'lessons/a.md'])
  expect(project.fails(['check', 'lessons/b.md'])).toContain(
    'lessons/b.md:3:1: error: No published lesson has the label',
  )
})

test('a reference in a withheld solution is checked', () => {
  const sheet = lesson(frontMatter('solutions: false'), '::::exercise\nDo it.\n\n:::solution\nBy @thm-none.\n:::\n::::')
  expect(new Project(sheet).fails()).toContain('lessons/a.md:9:4: error: No published lesson has the label `thm-none`')
})

test('in dev, a page follows the label that it refers to', async () => {
  const project = new Project({ 'lessons/a.md': 'By @thm-b.', 'lessons/b.md': lesson('# B', theorem('b')) })
  const { get, shows } = await serve(project)
  await shows('/a.html', 'Theorem 1 in “B”')
  project.replace('lessons/b.md', '#thm-b', '#thm-bb')
  await shows('/a.html', 'No published lesson has the label')
  project.write('lessons/b.md', lesson('# B', theorem('bb'), theorem('b')))
  await shows('/a.html', 'Theorem 2 in “B”')
  await expect.poll(async () => (await get('/a.html')).text, patient).not.toContain('No published lesson')
})
