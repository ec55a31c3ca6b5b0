import { beforeAll, describe, expect, test } from 'vitest'
import { Project } from '../support/project.ts'
import { book, chapter } from './book.ts'
import { exportedNotebook, fence, imported, paragraphs, runScript, sourceOf } from './support.ts'

const proseOf = ({ cells }) =>
  cells
    .filter(({ cell_type }) => cell_type === 'markdown')
    .map(sourceOf)
    .join('\n\n')
const htmlOf = ({ cells }) =>
  cells.flatMap(({ outputs = [] }) => outputs.flatMap(({ data }) => data?.['text/html'] ?? [])).join('\n')

describe('a chapter of a numbered course', () => {
  let project = null
  let notebook = null
  beforeAll(() => {
    project = new Project(book)
    notebook = exportedNotebook(project, 'lessons/c/b.md')
  })

  test('has the numbers of its page in a notebook', () => {
    const prose = proseOf(notebook)
    for (const text of [
      'By Theorem 2.1 and Equation 2.1, with Definition 1.1 of Where to start &#38; why, see Table 2.2, Table 2.1 and Figure 2.1 (Efron 1979, p. 3).',
      '**Theorem 2.1: The *central* limit**',
      '**Lemma 2.1: Small steps**',
      '**Exercise 2.1: Prove it**',
      'm = 1\n\\tag{2.1}$$',
      'b &= 2 \\tag{2.3}',
      'By $\\text{(2.3)}$.',
      '**Table 2.1.** Throws of a die',
      '**Figure 2.1.** A dot at -1.5\n\n![](attachment:',
    ])
      expect(prose).toContain(text)
    expect(htmlOf(notebook)).toContain(
      '<caption>Table 2.2. The fit of $\\def\\E{\\mathbb{E}}\\E \\beta$, by Theorem 2.1<',
    )
    expect(htmlOf(notebook)).toContain('<p>Figure 2.2. A slope of -1.5</p>')
  })

  test('has only what Jupyter can show', () => {
    const prose = proseOf(notebook)
    expect(prose).toContain('$\\def\\E{\\mathbb{E}}2 - {(-1.5)} + \\E X$')
    expect(prose).toContain('An aside (said in passing) on $x^2$.')
    expect(prose).toContain('<details><summary>Solution</summary>\n\nBy linearity.')
    expect(prose).toContain('<summary>Show the answer</summary>\n\n✓ -1.5 ± 0.05\n\nRead it off.\n\n</details>')
    expect(prose).toMatch(/## References\n\n- Efron, Bradley \(1979\)\. Bootstrap Methods/)
    expect(prose).not.toMatch(/:::|\{#|@|\\label/)
    expect(JSON.stringify(notebook)).not.toMatch(/[\ufdd0-\ufdef]|PRIVATE/)
  })

  test('comes back as it was typed, with a list of what the new project lacks', () => {
    const { lesson, report } = imported(JSON.stringify(notebook))
    expect(lesson.trim()).toBe(chapter.trim())
    expect(report).toContain('a.md:1: Its formulas need these in the config: `macros: {"\\\\E":"\\\\mathbb{E}"}`')
    expect(report).toContain('a.md:3: The bibliography `lessons/refs.bib` is not in this project.')
  })

  test('has them in a script too', () => {
    const { stdout, script } = runScript(project, 'lessons/c/b.md')
    expect(stdout).toContain('Table 2.2. The fit of 𝔼β, by Theorem 2.1\n')
    expect(script).toContain('Definition 1.1 of Where to start & why')
    expect(script).toContain('// ::: Theorem 2.1: The *central* limit\n// Means settle at $2 - (−1.5) + \\E X$.')
  })

  test("has them in a reader's download, after lessons change places", () => {
    const live = new Project(book)
    live.replace('lessons/c/b.md', 'order: 2', 'order: 2\ninteractive: true')
    live.succeeds(['build'])
    expect(live.read('site/c/b.notebook.js')).toMatch(/Theorem\s2\.1.*Definition\s1\.1/)
    live.replace('lessons/c/a.md', 'order: 1', 'order: 3')
    live.succeeds(['build'])
    expect(live.read('site/c/b.notebook.js')).toMatch(/Theorem\s1\.1.*Definition\s2\.1/)
    expect(live.read('site/c/b.notebook.js')).not.toMatch(/[\ufdd0-\ufdef]|PRIVATE/)
  })
})

describe('the other lessons of an export', () => {
  const failing = paragraphs('---\norder: 1\n---', '# First', fence('ts', "throw new Error('No')"))
  const withLessons = (a, b) =>
    new Project({ 'lessons/c/index.md': book['lessons/c/index.md'], 'lessons/c/a.md': a, 'lessons/c/b.md': b })
  const exporting = ['export', 'lessons/c/b.md', '--to', 'ipynb']

  test('are not run for the number of its chapter', () => {
    const project = withLessons(failing, paragraphs('# Second', ':::lemma\nSo.\n:::'))
    expect(proseOf(exportedNotebook(project, 'lessons/c/b.md'))).toContain('**Lemma 2.1**')
  })

  test('must build if it refers to what their cells make', () => {
    expect(withLessons(failing, 'See @fig-x.').fails(exporting)).toContain(
      'depend on `lessons/c/a.md`, which has errors',
    )
    expect(withLessons('# First', 'See @thm-x.').fails(exporting)).toMatch(/b\.md:1:5[\s\S]*`thm-x`/)
  })
})

test("exports use their language's number marks, and a script's values are those of the snapshot", () => {
  const project = new Project({
    'lessons/a.md': paragraphs(
      '---\nlanguages: [de, en]\n---',
      'Mittel {{m}} und ${{m}}$.\n[en] Mean {{m}}.',
      fence('ts', "record('m', 2345.5, ',.1f')", "table([{ x: 0.25 }], { caption: 'Bei {{m}}' })"),
    ),
  })
  const notebook = exportedNotebook(project)
  expect(proseOf(notebook)).toMatch(/Mittel 2\.345,5 und \$\{2\.345\{,\}5\}\$\.\n.*Mean 2,345\.5\./)
  expect(htmlOf(notebook)).toMatch(/Bei 2\.345,5.*>0,25</)
  expect(runScript(project).stdout).toMatch(/0,25\nm = 2,345\.5\n/)
})
