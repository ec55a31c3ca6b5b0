import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { textOf } from '../../build/notebook/export/ipynb/parts.ts'
import { findSwaps } from '../../build/notebook/import/restore.ts'
import { pack } from '../../build/package/packing.ts'
import { Project, repository } from '../support/project.ts'
import { code, demanding, exportedNotebook, fence, imported, markdown, paragraphs, sourceOf } from './support.ts'

const everyBlock = fs.readFileSync(path.join(repository, 'test/fixtures/every-block.md'), 'utf8')
const proseOf = ({ cells }) => cells.flatMap((cell) => (cell.cell_type === 'markdown' ? sourceOf(cell) : [])).join('\n')

function edit(notebook, before, after) {
  const cell = notebook.cells.find((each) => sourceOf(each).includes(before))
  cell.source = sourceOf(cell).replace(before, () => after)
}

describe('a lesson with every block', () => {
  const notebook = exportedNotebook(new Project(everyBlock))

  test('shows values, figures and blocks as GitHub can', () => {
    const prose = proseOf(notebook)
    expect(prose).toContain('# Every block, with 9 words')
    expect(prose).toContain('**44%** of them are short (0.444 exactly)')
    expect(prose).toContain('See Figure 1')
    expect(prose).toContain('Win \\$5 or \\$10')
    expect(prose).toContain('$n = {9}$')
    expect(prose).toContain('<details><summary>Solution</summary>')
    expect(prose).toContain('- (1) fox\n- (2) the')
    expect(prose).not.toMatch(/\{\{|:::|::figure/)
    const displays = notebook.cells.flatMap(({ outputs = [] }) => outputs.flatMap(({ data }) => data ?? []))
    expect(displays.filter((data) => data['image/svg+xml']?.includes('xmlns='))).toHaveLength(2)
    expect(displays.map((data) => data['text/plain'])).toContain('Figure 1. Letters in each of 9 words')
  })

  test('keeps a hidden cell hidden, without its output', () => {
    const hidden = notebook.cells.find((cell) => sourceOf(cell).includes("record('secret'"))
    expect(hidden).toMatchObject({ outputs: [], metadata: { jupyter: { source_hidden: true } } })
  })

  test('comes back as it was', () => {
    const { lesson, report } = imported(JSON.stringify(notebook))
    expect(lesson).toBe(everyBlock)
    expect(report).toBe('Wrote lessons/a.md\n')
  })
})

test('cells in lists, quotes and callouts come back in their places', () => {
  const lesson = paragraphs(
    '1. First\n   - Inner\n\n     ```ts\n     const a = 1\n\n     record("a", a)\n     ```\n\n     It is {{a}}.\n2. Second',
    '> Quoted\n>\n> ````ts\n> const b = `\n> ```\n> `\n> ````\n>\n> After'.replace('`\n> ```\n> `', '"```"'),
    ':::note[With {{a}}]\n~~~typescript title="x"\n//| label: c\na + 1\n~~~\n:::',
    fence('ts', '// A remark', '// hide the labels', '// collapse', '1'),
    '- item\n\n  :::tip\n  Inside\n  :::',
    '## Heading {#here}\n\n\\{{a}} and `{{a}}` and ![{{a}}](https://example.org/a.png)',
  )
  const notebook = exportedNotebook(new Project(lesson))
  expect(proseOf(notebook)).toContain('\nIt is 1.')
  expect(imported(JSON.stringify(notebook)).lesson).toBe(lesson)
})

test('a footnote that only a hint or an answer cites starts closed, and comes back', () => {
  const lesson = paragraphs(
    'Open[^a]',
    ':::hint\nLook[^a][^b]\n:::',
    ':::quiz\nQ\n\n- [x] a\n- [ ] b\n\nWhy[^c]\n:::',
    '[^a]: A[^d]\n[^b]: B\n[^c]: C',
    '[^d]: D',
  )
  const notebook = exportedNotebook(new Project(lesson))
  expect(proseOf(notebook).match(/(?<=<\/summary>\s+)\[.*(?=\s+<\/details>)/g)).toEqual(['[^b]: B', '[^c]: C'])
  expect(imported(JSON.stringify(notebook)).lesson).toBe(lesson)
})

test('a value stays text in prose, HTML and math', () => {
  const lesson = paragraphs('A {{v}}', '<p>{{v}}</p>', '$x = {{v}}$', fence('ts', "record('v', '<b>*5%*')"))
  expect(proseOf(exportedNotebook(new Project(lesson)))).toBe(
    'A \\<b\\>\\*5%\\*\n\n<p>&lt;b&gt;*5%*</p>\n\n$x = {\\text{<b>*5}\\%\\text{*}}$',
  )
})

test('helpers, data and pictures come back, and give the same results', () => {
  const project = new Project(demanding).build()
  const notebook = exportedNotebook(project, 'lessons/course/a.md')
  expect(Object.keys(notebook.cells[0].attachments)).toHaveLength(1)
  const packages = Object.entries(demanding).filter(([file]) => /^node_modules/.test(file))
  const back = imported(JSON.stringify(notebook), { ...Object.fromEntries(packages), 'lessons/many/one.txt': '' })
  expect(back.lesson).toBe(demanding['lessons/course/a.md'])
  expect(back.project.read('lessons/types.ts')).toBe(demanding['lessons/course/types.ts'])
  expect(back.project.build().values()).toEqual(project.values('course/a'))
})

test("a lesson that reaches above its folder keeps that folder, and the config's settings go along", () => {
  const project = new Project({
    'lessons/deep/a.md': fence('ts', "record('n', await readJson('../../data/n.json'))"),
    'data/n.json': '7',
    'showwork.config.ts': 'export default { timeout: 5 }',
  })
  const other = new Project({ 'b.ipynb': JSON.stringify(exportedNotebook(project, 'lessons/deep/a.md')) })
  other.succeeds(['import', 'b.ipynb'])
  expect(other.build().values('deep/b')).toEqual({ n: '7' })
  expect(other.read('lessons/deep/b.md')).toMatch(/^---\ntimeout: 5\n---\n/)
})

describe('with a file of its own', () => {
  const lesson = fence('ts', "await readText('a/first.txt') + await readText('data.txt')")
  const files = { 'lessons/a.md': lesson, 'lessons/a/first.txt': '1', 'lessons/data.txt': 'theirs' }
  const text = JSON.stringify(exportedNotebook(new Project(files)))

  test('a different file of that name stops the import, which leaves nothing', () => {
    const project = new Project({ 'a.ipynb': text, 'lessons/data.txt': 'mine' })
    expect(project.fails(['import', 'a.ipynb'])).toContain('`lessons/data.txt` already exists')
    expect(fs.readdirSync(project.path('lessons'))).toEqual(['data.txt'])
    expect(project.read('lessons/data.txt')).toBe('mine')
  })

  test.each([
    '../out.txt',
    'lessons/../../out.txt',
    '.git/config',
    'showwork.config.ts',
    'node_modules/x/index.js',
    'lessons/b.md',
  ])('it cannot be %s', (file) => {
    const carried = pack(JSON.stringify({ file: 'lessons/a.md', files: { [file]: '' } }))
    const project = new Project({ 'a.ipynb': text.replace(/\}\)\('[^']*'/, `})('${carried}'`) })
    expect(project.fails(['import', 'a.ipynb'])).toContain("no place for a lesson's files")
    expect(fs.readdirSync(project.root)).toEqual(['a.ipynb'])
  })
})

describe('edits in Jupyter', () => {
  const lesson = paragraphs(
    '---\ntitle: About {{n}}\nauthor: Someone\n---',
    'There are {{n}} cats, 40 dogs and {{m}} hens.',
    ':::note[Mind]\nCareful.\n:::',
    fence('ts', '//| caption: Count {{n}}', "import { m } from './h.ts'", "record('n', 40)", "record('m', m)"),
  )
  const original = exportedNotebook(new Project({ 'lessons/a.md': lesson, 'lessons/h.ts': 'export const m = 7' }))
  function afterEdits(change) {
    const notebook = structuredClone(original)
    change(notebook)
    const back = imported(JSON.stringify(notebook))
    back.project.build()
    return back
  }

  test('to prose, title and code survive beside the placeholders', () => {
    const back = afterEdits((notebook) => {
      edit(notebook, 'There are 40 cats', 'Of 40 pets, there were 40 cats')
      edit(notebook, '# About', '# All about')
      edit(notebook, 'Mind', 'Mind this')
      edit(notebook, "record('n', 40)", "record('n', 41)")
      notebook.cells.push(
        markdown('New: {{m}}, {{other}}'),
        code("record('k', 1)", { metadata: { tags: ['remove-cell'] } }),
      )
    })
    expect(back.lesson).toBe(
      paragraphs(
        '---\ntitle: "All about {{n}}"\nauthor: Someone\n---',
        'Of 40 pets, there were {{n}} cats, 40 dogs and {{m}} hens.',
        ':::note[Mind this]\nCareful.\n:::',
        fence('ts', '//| caption: Count {{n}}', "import { m } from './h.ts'", "record('n', 41)", "record('m', m)"),
        'New: {{m}}, \\{{other}}',
        fence('ts', '//| include: false', "record('k', 1)"),
      ),
    )
  })

  test('to a value are kept, and reported', () => {
    const back = afterEdits((notebook) => edit(notebook, '7 hens', '7.5 hens'))
    expect(back.lesson).toContain('{{n}} cats, 40 dogs and 7.5 hens')
    expect(back.report).toContain('`{{m}}` was edited or moved')
  })

  test("to a callout's frame leave it as HTML", () => {
    expect(afterEdits((notebook) => edit(notebook, '**Note:', '**Remark:')).lesson).toContain(
      '<blockquote>\n\n**Remark: Mind**',
    )
  })

  test('are never lost', () => {
    const word = fc.constantFrom('a', 'b ', ' ', '40', '\n', '.', '%')
    const words = fc.array(word).map((list) => list.join(''))
    const parts = fc.array(fc.oneof(words, fc.record({ typed: words, shown: words })))
    fc.assert(
      fc.property(
        parts,
        words,
        (before, now) => textOf(findSwaps(before, now), 'shown').replace(/\s/g, '') === now.replace(/\s/g, ''),
      ),
      { seed: 1 },
    )
  })
})

test('a link keeps its target in a cell without its definition', () => {
  const lesson = paragraphs('[One][a], [a] and ![dot][b]', '## Below', '[a]: https://example.org\n[b]: dot.png')
  const notebook = exportedNotebook(new Project({ 'lessons/a.md': lesson, 'lessons/dot.png': 'dot' }))
  expect(sourceOf(notebook.cells[0])).toMatch(/^\[One\]\(https:\S+\), \[a\]\(https:\S+\) and !\[dot\]\(attachment:/)
  expect(imported(JSON.stringify(notebook)).project.files('lessons')).toEqual({ 'a.md': lesson, 'dot.png': 'dot' })
})

test('an empty cell is empty in the notebook too', () => {
  expect(exportedNotebook(new Project('```ts\n```\n')).cells.at(-1).source).toEqual([])
})
