import { expect, test } from 'vitest'
import { joinLesson } from '../../build/join/join.ts'
import { parseLesson } from '../../build/lesson/parse.ts'
import { builtInDefaults } from '../../build/lesson/settings.ts'
import { readNotebook } from '../../build/notebook/import/read-notebook.ts'
import { toLesson } from '../../build/notebook/import/to-lesson.ts'
import { renderArticle } from '../../build/render/render-article.ts'
import { code, imported, markdown, notebook } from './support.ts'

const raw = (source) => markdown(source, { cell_type: 'raw' })
const nowhere = { hasPackage: () => true, exists: () => false }

async function convert(cells, language = 'python', metadata = {}) {
  const given = readNotebook(Buffer.from(notebook(language, cells, metadata)), 'a.ipynb')
  const { text, todos } = await toLesson(given, 'a', nowhere)
  const { lesson, diagnostics } = await parseLesson('lessons/a.md', text, { defaults: builtInDefaults })
  expect(diagnostics).toEqual([])
  const named = todos.map(({ message }) => message).filter((message) => message.startsWith('Cell '))
  const { article } = await renderArticle(await joinLesson(lesson, { cells: [] }))
  return { draft: lesson.settings.draft, named, page: article.html }
}

test.each([
  ['a solution', code('def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION')],
  ['a solution', code('// begin solution\nf()\n// end solution')],
  ['a solution', markdown('=== BEGIN SOLUTION ===\nBecause.\n=== END SOLUTION ===')],
  ['a solution', markdown('Because.', { metadata: { nbgrader: { solution: true } } })],
  ['a solution', markdown('<!-- BEGIN SOLUTION -->\nBecause.\n<!-- END SOLUTION -->')],
  ['a solution', code('# SOLUTION START\nx = 4\n# SOLUTION END')],
  ['a solution', code('x = 4', { metadata: { tags: ['solution-cell'] } })],
  ['a solution', code('x = 4 # SOLUTION')],
  ['a solution', code('x = 4 # SOLUTION NO PROMPT\ny')],
  ['a solution', code('#@title Solution\nx = 4')],
  ['a solution', code('#| tags: [a, solution]\nx = 4')],
  ['a solution', code('x = 4', { metadata: { tags: ['answer:q1'] } })],
  ['a solution', code('x = 4', { metadata: { solution2: 'hidden' } })],
  ['a solution', markdown('**SOLUTION:** Because.')],
  ['a solution', markdown('```{solution} ex1\nBecause.\n```')],
  ['hidden tests', code('### BEGIN HIDDEN TESTS\nassert f()\n### END HIDDEN TESTS')],
  ['hidden tests', code('## Hidden Test ##\nf()')],
  ['a mark scheme', markdown('Why?\n\n=== BEGIN MARK SCHEME ===\nOne each.\n=== END MARK SCHEME ===')],
  ['a grader’s marks', code('assert f()', { metadata: { nbgrader: { grade: true, points: 1 } } })],
  ['a grader’s marks', raw('# ASSIGNMENT CONFIG\ngenerate: true')],
  ['a grader’s marks', markdown('Why?\n\n```\nBEGIN QUESTION\nname: q1\n```')],
  ['a grader’s marks', code('# IGNORE\nmake_data()')],
  ['speaker’s notes', markdown('Pause.', { metadata: { slideshow: { slide_type: 'notes' } } })],
  ['speaker’s notes', markdown('Slide\n\n::: {.notes}\nPause.\n:::')],
  ['speaker’s notes', markdown('<aside class="notes">Pause.</aside>')],
  ['something that the slides skip', code('x', { metadata: { slideshow: { slide_type: 'skip' } } })],
  ['something for teachers only', markdown('Pause.', { metadata: { tags: ['instructor-only'] } })],
])('a cell with %s makes a draft, and is named: %j', async (kind, cell) => {
  const { draft, named } = await convert([markdown('# T'), cell, code('after')])
  expect(draft).toBe(true)
  expect(named).toEqual([expect.stringContaining(`Cell 2 of the notebook holds ${kind}.`)])
})

test("the cells between Otter's marks are named", async () => {
  const cells = [raw('# BEGIN SOLUTION'), markdown('Because.'), code('x'), raw('# END SOLUTION'), code('after')]
  expect((await convert(cells)).named.map((message) => message.split(' ')[1])).toEqual(['1', '2', '3', '4'])
})

test('an ordinary notebook that speaks of solutions and tests is published', async () => {
  const cells = [
    markdown('## Solution\n\n**Solution:** Add.\n\nStart solution\n\n::: {.callout-note}\nA note\n:::'),
    markdown('<!-- BEGIN QUESTION -->\n\nWhy?\n\n<!-- END QUESTION -->'),
    code('# solution of the system\nx = solve(a, b)  # solution\n# test\n# Start test\n# ignore warnings'),
    code('x', { metadata: { slideshow: { slide_type: 'slide' }, nbgrader: { locked: true, solution: false } } }),
  ]
  expect(await convert(cells)).toMatchObject({ draft: false, named: [] })
})

test.each(['published: false', 'private: true', 'draft: "yes"'])('front matter with %s makes a draft', async (line) => {
  expect((await convert([raw(`---\ntitle: T\n${line}\n---`), markdown('Text')])).draft).toBe(true)
})

test('marks overrule `draft: false`, in the notebook or in the lesson that it came from', async () => {
  const marked = code('x = 4 # SOLUTION')
  expect((await convert([raw('---\ndraft: false\n---'), marked])).draft).toBe(true)
  expect((await convert([marked], 'python', { showwork: { frontMatter: '---\ndraft: false\n---' } })).draft).toBe(true)
})

test.each([
  ['python', '# hidden\nSECRET = 1'],
  ['python', 'import a\n# hide this cell\nSECRET = 1'],
  ['typescript', '// hide this cell\nconst SECRET = 1'],
  ['typescript', "// don't show the code\nconst SECRET = 1"],
])('a %s cell that asks to be hidden in words is hidden: %j', async (language, source) => {
  const { draft, page } = await convert([markdown('Text'), code(source)], language)
  expect([draft, page.trim()]).toEqual([false, '<p>Text</p>'])
})

test('the list says why the lesson is a draft and where the cells are, and a build publishes none of it', () => {
  const { project, report, lesson } = imported(notebook('python', [markdown('# T'), code('x = "SECRET" # SOLUTION')]), {
    'lessons/b.md': '# B',
  })
  expect(lesson.split('\n')[6]).toBe('```python')
  expect(report).toMatch(/a\.md:1: This lesson is a draft.*\n.*a\.md:7: Cell 2 of the notebook holds a solution/)
  expect(JSON.stringify(project.build().files('site'))).not.toContain('SECRET')
})
