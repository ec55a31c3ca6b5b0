import { expect, test } from 'vitest'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { drawn, html, printed, render, value } from './render.ts'

const results = [[printed('OUTPUT'), value('KEY', 1), drawn('FIGURE', { alt: 'x' })]]

test.each([
  ['', ['CODE', 'OUTPUT', 'KEY', 'FIGURE']],
  ['//| echo: false', ['OUTPUT', 'KEY', 'FIGURE']],
  ['//| output: false', ['CODE']],
  ['//| eval: false', ['CODE']],
  ['//| include: false', []],
  ['// hide', []],
])('a cell with %j shows %j, and nothing else leaves a trace', async (option, shown) => {
  const all = JSON.stringify(await render(cell(option, 'CODE'), results))
  expect(['CODE', 'OUTPUT', 'KEY', 'FIGURE'].filter((word) => all.includes(word))).toEqual(shown)
})

test('a hidden cell has no caption, anchor or element', async () => {
  const page = await render(cell('//| caption: C', '//| label: L', '//| include: false', 'x'), results)
  expect([page.html, page.summary.anchors, page.sections]).toEqual(['', [], []])
})

test('code, notes and outputs have their own containers', async () => {
  expect(await html(lesson(cell('//| caption: *A*', 'f(1) // <1>'), '1. Why'), [[printed('<b>\n')]])).toBe(
    '<div class="cell" id="cell-1" data-cell="0"><p class="cell-caption"><em>A</em></p>' +
      '<div class="code"><pre tabindex="0"><code class="language-ts"><span class="fn">f</span>(<span class="num">1</span>)' +
      '<span class="code-marker" data-note="1" role="img" aria-label="Note 1"></span></code></pre></div>' +
      '<ol class="code-notes"><li>Why</li></ol>' +
      '<div class="outputs"><pre class="output" tabindex="0"><samp>&lt;b&gt;</samp></pre></div></div>',
  )
})

test('a marker is a comment without a list, and a warning without its note', async () => {
  expect(await html(cell('x // <1>'))).toContain('// &lt;1&gt;')
  expect((await render(lesson(fence('python', 'x # <2>'), '1. One'))).faults).toEqual([
    '5:1 The code above has the marker `<2>`, but this list has no note 2. Add the note, or renumber the marker.',
  ])
})

test.each([
  ['Python', 'import a', 'kw'],
  ['bash', 'echo "a"', 'str'],
  ['json', '{"a": 1}', 'num'],
  ['html', '<a href="b">', 'str'],
  ['css', 'a { top: 1px }', 'num'],
  ['yaml', 'a: 1 # b', 'com'],
  ['sql', 'select 1', 'kw'],
  ['{.r}', 'if (a) 1', 'kw'],
  ['rust', 'fn a() {}', 'kw'],
  ['c++', 'return 1;', 'kw'],
  ['java', 'class A {}', 'kw'],
  ['go', 'func a() {}', 'kw'],
  ['diff', '+ a', 'ins'],
  ['jsx', 'const a = <b />', 'kw'],
])('%s is highlighted', async (language, code, token) =>
  expect(await html(fence(language, code))).toContain(`<span class="${token}">`),
)

test('a language without a grammar is shown plain', async () => {
  expect(await html(fence('constructor', '<a>'))).toContain('<code class="language-constructor">&lt;a&gt;</code>')
})

test('figures are numbered in the order of the page, and a hidden one is published only if placed', async () => {
  const text = lesson(
    '@fig-a, @fig-b_2. [@fig-a](#top) me@fig-a.org \\@fig-a',
    '::figure[b_2]',
    cell('x'),
    cell('// hide'),
  )
  const page = await render(text, [
    [drawn('plain', { alt: 'Alt' }), drawn('a', { caption: 'A' })],
    [drawn('b_2', { caption: 'B' }), drawn('secret', { caption: '{{unknown}}' })],
  ])
  expect(page.faults).toEqual([])
  expect(page.html).toContain(
    '<a href="#fig-a" data-preview>Figure 2</a>, <a href="#fig-b_2" data-preview>Figure 1</a>. <a href="#top">Figure 2</a> <a href="mailto:me@fig-a.org">me@fig-a.org</a> @fig-a',
  )
  expect(page.html).toContain('href="a.b_2.dark.svg" download')
  expect(page.figures).toEqual([
    { name: 'b_2', label: 'B' },
    { name: 'plain', label: 'Alt' },
    { name: 'a', label: 'A' },
  ])
})

test.each([
  ['@fig-plian', expect.stringContaining('1:1 No published lesson has the label `fig-plian`. Draw it with `figure(')],
  ['::figure[plian]', '1:1 No cell draws a figure named `plian`. Did you mean `plain`?'],
  [
    '@fig-plain',
    "1:1 The figure `plain` has no caption, so it has no number. Give it one: `figure('plain', …, { caption: '…' })`.",
  ],
  [
    '@fig-hidden',
    "1:1 The figure `hidden` is not on the page, since its cell's output is hidden. Place it with a line `::figure[hidden]`.",
  ],
  [
    '::figure[plain]\n::figure[plain]',
    '2:1 The figure `plain` is already placed, on line 1. Refer to it with `@fig-plain` instead.',
  ],
])('%j is refused', async (text, message) => {
  const page = await render(lesson(text, cell('x'), cell('// hide')), [
    [drawn('plain', { alt: 'x' })],
    [drawn('hidden', { caption: 'H' })],
  ])
  expect(page.faults).toEqual([message])
})

const exercise = [
  '::::exercise[Try]',
  'TASK',
  fence('ts solution', 'SOLUTION'),
  fence('ts starter', 'STARTER'),
  fence('ts check', 'CHECK'),
  ':::hint\nHINT\n:::',
  '::::',
].join('\n')
const quiz = ':::quiz\nQUESTION\n\n- [ ] A\n- [x] B\n\nREASON\n:::'
const interactive = frontMatter('interactive: true')

test('practice opens without script, and its answers stay out of search', async () => {
  const page = await render(
    lesson(interactive, exercise, quiz, ':::predict\nGUESS\n:::', cell('// hide'), cell('CODE')),
    [[printed('x')], [printed('RESULT')]],
  )
  expect(page.faults).toEqual([])
  expect(page.html).toMatch(/STARTER.*<details class="hint">.*HINT.*<details class="solution">.*SOLUTION/)
  expect(page.html).toMatch(/<li data-right><label><input type="radio".*<details class="answer">.*<li>B<\/li>.*REASON/)
  expect(page.html).toMatch(/<details class="covered" data-predict="predict-\w+">.*RESULT/)
  expect(page.html).not.toContain('CHECK')
  expect(page.sections).toEqual([{ id: '', heading: '', text: 'Try TASK STARTER QUESTION A B GUESS CODE' }])
  expect(page.summary.practice).toMatchObject([
    { kind: 'exercise', title: 'Try' },
    { kind: 'quiz', title: 'QUESTION' },
  ])
  expect(page.features).toEqual(['exercise', 'quiz', 'predict'])
})

test("a prediction covers the next cell's figure, wherever it is placed", async () => {
  const guess = ':::predict\nGuess\n:::'
  const coveredFigure = /<details class="covered"[^>]*><summary>[^<]*<\/summary><figure/
  const results = [[drawn('f', { alt: 'x' })], [printed('LATER')]]
  expect(await html(lesson(guess, cell('1'), '::figure[f]'), results)).toMatch(coveredFigure)
  const hidden = await html(lesson(guess, cell('// hide'), '::figure[f]', cell('2')), results)
  expect(hidden).toMatch(coveredFigure)
  expect(hidden.match(/class="covered"/g)).toHaveLength(1)
  expect(await html(lesson(cell('// hide'), guess, '::figure[f]'), results)).toMatch(coveredFigure)
  const after = (...between) =>
    html(lesson(guess, cell('1'), cell('// hide'), ...between, '::figure[f]'), results.toReversed())
  expect(await after()).toMatch(coveredFigure)
  expect(await after('Another matter.')).not.toMatch(coveredFigure)
})

test('a value does not link to a cell in a footnote that is not on the page', async () => {
  const note = '[^a]: Note\n\n    ```ts\n    1\n    ```'
  const page = await render(lesson('{{n}}', note), [[value('n', 1)]])
  expect(page.html).not.toContain('href')
  expect(page.faults).toEqual([
    expect.stringContaining('5:5 This cell is not shown, since nothing refers to the footnote'),
  ])
  expect(await html(lesson('{{n}}[^A]', note), [[value('n', 1)]])).toMatch(/href="#cell-1".*id="cell-1"/s)
})

test("a quiz's id follows its content and not its place", async () => {
  const ids = async (...blocks) => (await render(lesson(...blocks))).summary.practice.map(({ id }) => id)
  const [id] = await ids(quiz)
  expect(await ids('New text', quiz, quiz)).toEqual([id, `${id}-1`])
  expect(await ids(quiz.replace('[ ] A', '[x] A'))).not.toEqual([id])
})

test('several right answers make check boxes', async () => {
  expect(await html(quiz.replace('[ ] A', '[x] A'))).toContain('<input type="checkbox"')
})

test('a figure on the page without alt text or a caption gets a warning', async () => {
  const page = await render(lesson(cell('1', "figure('f', svg)"), cell('// hide')), [[drawn('f')], [drawn('unseen')]])
  expect(page.faults).toEqual([
    "3:8 The figure `f` has neither alt text nor a caption, so a screen reader cannot describe it. Say what it shows: `figure('f', …, { alt: '…' })`.",
  ])
  expect(page.diagnostics).toMatchObject([{ severity: 'warning' }])
})
