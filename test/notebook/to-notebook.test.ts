import { buildSync } from 'esbuild'
import { expect, test } from 'vitest'
import { joinLesson } from '../../build/join/join.ts'
import { parseLesson } from '../../build/lesson/parse.ts'
import { builtInDefaults } from '../../build/lesson/settings.ts'
import { describeLesson } from '../../build/notebook/export/describe/describe.ts'
import { toNotebook } from '../../build/notebook/export/ipynb/to-notebook.ts'
import { renderArticle } from '../../build/render/render-article.ts'
import { repository } from '../support/project.ts'
import { fence, paragraphs, sourceOf } from './support.ts'

const source = paragraphs(
  '---\nreviewer: private\n---',
  '# Title',
  'It is {{n:.1f}}.',
  ':::predict\nWhat will it be?\n:::',
  ':::quiz\nOne?\n\n- [x] Yes\n- [ ] No\n:::',
  ':::quiz\nTwo?\n\n- [x] Yes\n- [ ] No\n:::',
  '## Next',
  fence('ts', '//| label: one', "import { n } from './h.ts'", "record('n', n)"),
)
const recordingOf = (type, raw) => ({
  cells: [{ outputs: [], claims: [], values: [{ key: 'n', type, raw, text: raw }] }],
})

async function prepare() {
  const { lesson } = await parseLesson('lessons/a.md', source, { defaults: builtInDefaults })
  const joined = await joinLesson(lesson, recordingOf('number', '1'))
  const carried = { file: lesson.file, files: {}, seen: {} }
  const description = describeLesson(joined, carried, { published: true })
  const { article } = await renderArticle(joined)
  return { lesson: JSON.parse(JSON.stringify(description)), runtime: { kit: '' }, html: article.html }
}

test("it holds a learner's edits, results, predictions and answers, as text", async () => {
  const { html, ...document } = await prepare()
  const text = toNotebook({
    ...document,
    recording: recordingOf('number', '2'),
    edits: { 0: "import { n } from './h.ts'\nrecord('n', n + 1)" },
    predictions: { [/id="(predict-\w+)"/.exec(html)[1]]: '<b>Two</b>\n# maybe' },
    answers: { [/id="(quiz-\w+)"/.exec(html)[1]]: 'No' },
  })
  expect(
    JSON.parse(text)
      .cells.map(sourceOf)
      .filter((cell) => !cell.startsWith('// Run this first')),
  ).toEqual([
    expect.stringContaining('It is 2.0.'),
    '> **Your prediction**  \n> \\<b\\>Two\\</b\\>  \n> \\# maybe',
    expect.stringContaining('One?'),
    '> **Your answer**  \n> No',
    expect.stringContaining('Two?'),
    '## Next',
    "//| label: one\nconst { n } = await $showwork.import('./h.ts');\nrecord('n', n + 1)",
  ])
  expect(text).not.toContain('private')
})

test.each([
  [{ cells: [] }, 'It is {{n:.1f}}.'],
  [recordingOf('string', 'text'), 'It is text.'],
])(
  'a value that is missing stays a placeholder, and one that its format does not fit is shown as it is',
  async (recording, prose) => {
    expect(toNotebook({ ...(await prepare()), recording })).toContain(prose)
  },
)

test('it lacks the Markdown that the page lacks', async () => {
  const text = [
    'Shown[^used] [here].',
    '[//]: # (SECRET)\nRight below.',
    '[here]: https://example.org/kept\n[here]: https://example.org/SECRET',
    '[^used]: Kept note',
    '[^unused]: SECRET\n\n    SECRET [there]',
    '# Heading',
    '[^runs]: SECRET\n\n    ```ts\n    keptCode()\n    ```',
    '[there]: https://example.org/SECRET',
    ':::teacher\nSECRET\n:::',
  ].join('\n\n')
  const dropTeacher = () => (tree) => ({ ...tree, children: tree.children.filter(({ name }) => name !== 'teacher') })
  const { lesson } = await parseLesson('lessons/a.md', text, {
    defaults: builtInDefaults,
    remarkPlugins: [dropTeacher],
  })
  const carried = { file: lesson.file, files: {}, seen: {} }
  const described = JSON.stringify(
    describeLesson(await joinLesson(lesson, { cells: [] }), carried, { published: true }),
  )
  expect(described).not.toContain('SECRET')
  for (const kept of ['\\nRight below.', 'example.org/kept', 'Kept note', '\\n# Heading', 'keptCode'])
    expect(described).toContain(kept)
})

test('it bundles for a browser, without a parser', () => {
  const entryPoints = ['build/notebook/export/ipynb/to-notebook.ts']
  const { metafile } = buildSync({ entryPoints, absWorkingDir: repository, bundle: true, write: false, metafile: true })
  expect(Object.keys(metafile.inputs).filter((file) => /micromark|remark|lezer|acorn/.test(file))).toEqual([])
})

test('it leaves out the comments that the page leaves out, and nothing that only looks like one', async () => {
  const text = paragraphs(
    '> <div\n> class="a"><!-- secret\n> secret --> <!--> kept </div>',
    '- A <!-- secret --> <abbr title="<!-- kept -->">b</abbr>',
    '<div><!-- secret',
  )
  const { lesson } = await parseLesson('lessons/a.md', text, { defaults: builtInDefaults })
  const carried = { file: lesson.file, files: {}, seen: {} }
  const described = JSON.stringify(describeLesson(await joinLesson(lesson, { cells: [] }), carried).blocks)
  expect(described.match(/secret|kept/g)).toEqual(['kept', 'kept'])
})
