import { expect, test } from 'vitest'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { exportedNotebook, imported, markdown, notebook, runScript, sourceOf } from './support.ts'

const quoting = lesson(
  frontMatter('title: At {{train.md#share:.0%}}'),
  'It is {{../_prepare.md#name}}, or $p = {{train.md#share:.2f}}$ of {{a.md#n}}.',
  cell(
    '//| caption: Code for {{train.md#share:.0%}}',
    "record('n', 3)",
    "table([{ a: 1 }], { caption: 'Rows for {{train.md#share:.1f}}' })",
  ),
)
const quoted = {
  'lessons/ml/train.md': lesson(cell("record('share', 0.9421)")),
  'lessons/_prepare.md': lesson(cell("record('name', '*Asha*')")),
}
const project = new Project({ 'lessons/ml/a.md': quoting, ...quoted })

test('a script has the quoted values in its comments and its captions', () => {
  const { script, stdout } = runScript(project, 'lessons/ml/a.md')
  for (const line of ['# At 94%', 'It is *Asha*, or $p = 0.94$ of 3.', 'Code for 94%']) expect(script).toContain(line)
  expect(stdout).toContain('Rows for 0.9\n')
  expect(script).not.toContain('0.9421')
})

test('a notebook shows the quoted values, and import brings the placeholders back', () => {
  const exported = exportedNotebook(project, 'lessons/ml/a.md')
  const sources = exported.cells.map(sourceOf).join('\n')
  for (const line of ['# At 94%', 'It is \\*Asha\\*, or $p = {0.94}$ of 3.']) expect(sources).toContain(line)
  expect(exported.cells.at(-1).outputs[0].data['text/plain']).toContain('Rows for 0.9\n')

  exported.cells.push(markdown('Also {{train.md#share}}, but not {{other}}.'))
  const back = new Project({
    'a.ipynb': JSON.stringify(exported),
    'lessons/ml/train.md': quoted['lessons/ml/train.md'],
  })
  const { stdout } = back.succeeds(['import', 'a.ipynb'])
  expect(back.read('lessons/ml/a.md')).toBe(`${quoting}\nAlso {{train.md#share}}, but not \\{{other}}.\n`)
  expect(stdout.match(/quotes `.*?`/g)).toEqual(['quotes `lessons/_prepare.md`'])
  back.write('lessons/_prepare.md', quoted['lessons/_prepare.md'])
  expect(back.build().values('ml/a')).toMatchObject({ 'train.md#share': '0.9421' })
})

test('in a notebook that was never a lesson, such braces stay as typed', () => {
  const { project: made } = imported(notebook('typescript', [markdown('Type {{train.md#share}}.')]))
  expect(made.build().page()).toContain('Type {{train.md#share}}.')
})
