import { expect, test } from 'vitest'
import { joinLesson } from '../../build/join/join.ts'
import { parseLesson } from '../../build/lesson/parse.ts'
import { builtInDefaults } from '../../build/lesson/settings.ts'
import { renderArticle } from '../../build/render/render-article.ts'
import { snapshotFiles } from '../../build/snapshot/write.ts'
import { said } from '../lesson/read.ts'
import { drawn, value } from '../render/render.ts'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'

const parse = (file, text) => parseLesson(file, text, { defaults: builtInDefaults })
const result = (values, outputs = []) => ({ values, outputs, claims: [] })

const training = lesson(
  cell('// hide', ''),
  '## Cell 1',
  cell(''),
  cell('//| label: जाँच', '//| volatile: true', ''),
  fence('js', "record('unrun', 1)"),
)
const recording = {
  cells: [
    result([value('seed', 7)]),
    result([value('accuracy', 0.9421, '.1%'), value('best_name', '<b>&$')]),
    result([value('seconds', 3)]),
  ],
}
const others = ['ml/train', 'ml/my lesson', 'ml/50%', 'ml/a#b', 'ml/गणित', 'ml/_prepare', 'stats/fit', 'stats/index']
const isFile = (file) => others.some((id) => file === `lessons/${id}.md`)

/** Renders `lessons/ml/a.md`, which records `own`. Every other lesson is `training`. */
async function render(text, outputs = []) {
  const { lesson: quoting, diagnostics } = await parse('lessons/ml/a.md', lesson(text, cell('')))
  const asked = []
  const joined = await joinLesson(quoting, { cells: [result([value('own', 2)], outputs)] }, isFile, async (file) => {
    asked.push(file)
    if (!isFile(file)) return { code: 'quoted-lesson', message: `No ${file}.`, remedy: '' }
    return { lesson: (await parse(file, training)).lesson, recording, hasPage: !file.includes('/_') }
  })
  const { article, summary, diagnostics: more } = await renderArticle(joined)
  const all = [...diagnostics, ...more]
  const snapshot = snapshotFiles(joined)[0].content.split('\n').slice(2, -1)
  return { ...article, summary, asked, snapshot, faults: said(all), severities: all.map(({ severity }) => severity) }
}

test.each([
  ['train.md', 'train.html'],
  ['./train.md', 'train.html'],
  ['train.html', 'train.html'],
  ['../stats/fit.md', '../stats/fit.html'],
  ['/stats/fit.md', '../stats/fit.html'],
  ['/lessons/stats/fit.md', '../stats/fit.html'],
  ['..\\stats\\fit.md', '../stats/fit.html'],
  ['../stats/', '../stats/index.html'],
  ['my lesson.md', 'my%20lesson.html'],
  ['my%20lesson.md', 'my%20lesson.html'],
  ['50%.md', '50%25.html'],
  ['a%23b.md', 'a%23b.html'],
  ['गणित.md', `${encodeURI('गणित')}.html`],
  [encodeURI('गणित.md'), `${encodeURI('गणित')}.html`],
])('the path %s leads to the cell in %s', async (path, page) => {
  const { html, faults } = await render(`It is {{ ${path}#accuracy }}.`)
  expect(faults).toEqual([])
  // A heading there has taken `cell-1`.
  expect(html).toContain(`href="${page}#cell-1-1">94.2%</a>.`)
})

test('a quoted value is filled in wherever a value of the lesson is', async () => {
  const typed = '{{train.md#accuracy:.2f}}'
  const text = lesson(
    frontMatter(`title: ${typed} right`, `description: Of ${typed} [hi] से ${typed}`, 'languages: [en, hi]'),
    `## At ${typed}`,
    `Said ${typed}[^n]\n[hi] कहा ${typed}`,
    `[^n]: Note ${typed}`,
    `| a |\n|-|\n| ${typed} |`,
    `[${typed}](https://a.org) ![Alt ${typed}](https://a.org/a.png) <b>${typed}</b>`,
    `<div>${typed}</div>`,
    `$x_{${typed}} = ${typed}$`,
    `:::quiz\nIs it ${typed}?\n\n- [x] ${typed}\n- [ ] No\n:::`,
    `:::predict\nOver ${typed}?\n:::`,
    cell('//| eval: false', `//| caption: Code ${typed}`),
  )
  const table = { kind: 'table', caption: `Rows ${typed}`, columns: [], rows: [] }
  const page = await render(text, [drawn('f', { caption: `Curve ${typed}`, alt: `Line ${typed}` }), table])
  expect(page.faults).toEqual([])
  expect(page.asked).toEqual(['lessons/ml/train.md'])
  expect(page.html + page.titleHtml).not.toContain('{{')
  for (const word of ['Said', 'कहा', 'Note', 'Is it', 'Over', 'Code', 'Curve', 'Rows'])
    expect(page.html).toMatch(new RegExp(`${word} <a [^>]*href="train.html#cell-1-1">0.94</a>`))
  for (const label of [
    '"Alt 0.94"',
    '"Line 0.94"',
    '<a data-source="train.md#accuracy" data-spec=".2f" href="train.html#cell-1-1"',
  ])
    expect(page.html).toContain(label)
  expect(page.html).toContain('<a href="https://a.org"><span')
  expect(page.summary).toMatchObject({
    title: '0.94 right',
    description: 'Of 0.94',
    descriptionTranslations: { hi: 'से 0.94' },
    practice: [{ title: 'Is it 0.94?' }],
  })
  expect(page.sections.find(({ heading }) => heading === 'At 0.94').text).toContain('Said 0.94')
})

test.each([
  ['{{train.md#seed}}', '<a class="value" data-key="train.md#seed" href="train.html">7</a>'],
  ['{{train.md#seconds}}', `href="train.html#${encodeURI('जाँच')}">3</a>`],
  ['{{train.md#best\\_name}}', '>&lt;b&gt;&amp;$</a>'],
  ['{{\\_prepare.md#accuracy}} and {{_prepare.md#best_name}}', '<p>94.2% and &lt;b&gt;&amp;$</p>'],
  ['{{a.md#own:.1f}}', '<a class="value" data-key="own" data-spec=".1f" href="#cell-1">2.0</a>'],
  ['\\{{train.md#seed}} `{{train.md#seed}}` \\{{train#seed}}', '{{train.md#seed}} <code>{{train.md#seed}}</code> {{tr'],
])('%s is shown as %s', async (typed, shown) => {
  const { html, faults } = await render(typed)
  expect(faults).toEqual([])
  expect(html).toContain(shown)
})

test('what is not on the page asks for no lesson', async () => {
  const { asked, faults } = await render(lesson('<!-- {{train.md#seed}} -->', '[^unused]: {{gone.md#n}}'))
  expect({ asked, faults }).toEqual({ asked: [], faults: [] })
})

test('the snapshot has each quoted text once, however and wherever the prose spells it', async () => {
  const typed = ['/ml/train.md#seed', 'train.md#accuracy:.1%', '/stats/#seconds', './train.html#seed', 'a.md#own:.1f']
  const [one, other] = await Promise.all([typed, typed.toReversed()].map((keys) => render(`{{${keys.join('}} {{')}}}`)))
  expect(one.snapshot).toEqual([
    '  own: "2"',
    '  "own:.1f": "2.0"',
    '  "../stats/index.md#seconds": "<volatile>"',
    '  "train.md#accuracy:.1%": "94.2%"',
    '  "train.md#seed": "7"',
  ])
  expect(other.snapshot).toEqual(one.snapshot)
})

test.each([
  ['{{train.md#acuracy}}', 'No cell of `lessons/ml/train.md` records `acuracy`. Did you mean `{{train.md#accuracy}}`?'],
  ['{{train.md#own}}', "it in a cell of that lesson with `record('own', …)`"],
  ['$x = {{train.md#a}}$', 'No cell of `lessons/ml/train.md` records `a`.'],
  ['{{train.md#unrun}}', 'Only `ts` fences run.'],
  ['{{a.md#owm}}', 'No cell records `owm`. Did you mean `{{a.md#own}}`?'],
  ['{{train.md#best_name:.2f}}', 'The format ".2f" is for numbers'],
  ['{{gone.md#a}} {{gone.md#b}}', '1:1 No lessons/ml/gone.md.'],
  ['{{https://a.org/train.md#seed}}', 'This is a URL, but only a lesson of this project can be quoted.'],
  ['{{http://localhost:3000/train.html#seed:d}}', 'This is a URL'],
  ['[a](https://a.org/{{train.md#seed}})', 'cannot stand in a URL'],
  ['<b title="{{train.md#seed}}">a</b>', 'cannot stand in an HTML attribute'],
  ['{{train#accuracy}}', 'Did you mean `{{train.md#accuracy}}`?'],
  ['{{/stats/fit#r2:.2f}}', 'Did you mean `{{/stats/fit.md#r2:.2f}}`?'],
  ['{{../stats#r2}}', 'Did you mean `{{../stats/index.md#r2}}`?'],
  ['{{train.md:accuracy}}', 'Did you mean `{{train.md#accuracy}}`?'],
  ['{{train.md.accuracy}}', 'Did you mean `{{train.md#accuracy}}`?'],
  ['{{train.md # accuracy}}', 'Did you mean `{{train.md#accuracy}}`?'],
  ['{{train.md#accuracy:}}', 'Did you mean `{{train.md#accuracy}}`?'],
  ['{{train.md#accuracy}', 'Did you mean `{{train.md#accuracy}}`?'],
  ['{train.md#accuracy}', 'Did you mean `{{train.md#accuracy}}`?'],
  [frontMatter('title: {{<my lesson.md>#seed}}'), 'Did you mean `{{my lesson.md#seed}}`?'],
  ['# {{train#seed}}', 'Did you mean `{{train.md#seed}}`?'],
  ['<p>{{train#seed}}</p>', 'Did you mean `{{train.md#seed}}`?'],
  ['{{train.md#}}', '`{{train.md#key}}`'],
  ['{{train#}}', '`{{train.md#key}}`'],
  ['{{train.md}}', '`{{train.md#key}}`'],
  ['{{train.md#accuracy * 100}}', '`{{train.md#key}}`'],
  ['{{gone.md#top-1}}', '`{{gone.md#key}}`'],
])('%s is an error', async (typed, message) => {
  const { faults, severities } = await render(typed)
  expect(faults).toEqual([expect.stringContaining(message)])
  expect(severities).toEqual(['error'])
})

test('a word that names no lesson gets a warning, and other templates nothing', async () => {
  expect((await render('{{trian#accuracy}}')).severities).toEqual(['warning'])
  const foreign =
    '{{#include train.md}} {{< ref train.md#a >}} {{color: #fff}} {{C#}} {{issue#12}} {{page.md}} {{/each}}'
  // The first two are other tools' markup.
  expect((await render(foreign)).faults).toEqual(Array(2).fill(expect.stringContaining('has no such meaning here')))
})
