import { expect, test } from 'vitest'
import { checkStrings } from '../../build/strings/check.ts'
import en from '../../build/strings/en.json'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const config = (strings) => `export default ${JSON.stringify({ strings })}`
const body = lesson(
  'See @fig-a.[^1]',
  '[^1]: Note.',
  cell("figure('a', { marks: [Plot.dot([[1, 2]])] }, { caption: 'Dots' })"),
  ':::note\nText.\n:::',
  ':::hint\nText.\n:::',
  ':::quiz\n- [x] 1\n- [ ] 2\n:::',
)

function faultOf(strings) {
  try {
    checkStrings(strings, () => ({ file: 'showwork.config.ts' }))
  } catch ({ diagnostics }) {
    return diagnostics.map(({ message, remedy }) => `${message} ${remedy}`).join('\n')
  }
}

test.each([
  [{ es: { footnote: 'Notas' } }, /no text `footnote`.*`es`.*Did you mean `footnotes`\?/],
  [{ es: { run: 'Ejecutar' } }, /Did you mean `workRun`\?/],
  [{ es: { constructor: 'x' } }, /`showwork strings` lists the keys/],
  [{ es: { figure: 'Figura' } }, /`figure` of `es` lacks `\{n\}`.*"Figure \{n\}"/],
  [{ es: { figure: 'Figura {N}' } }, /has `\{N\}` and lacks `\{n\}`. Did you mean `\{n\}`\?/],
  [{ es: { next: 'Ir a {title}' } }, /has `\{title\}`, which nothing fills/],
  [{ es: { next: ' ' } }, /is empty/],
  [{ es: { next: 3 } }, /must be text, but it is a number/],
  [{ es: { next: 'a\ufdd0' } }, /a character that a page cannot show/],
  [{ next: 'Siguiente' }, /`next` must be a language's words.*strings: \{ es:/],
  [{ spanish: {} }, /`spanish` is not a language tag/],
  [{ 'pt-BR': {}, pt_br: {} }, /`pt_br` twice/],
])('%j is refused', (strings, message) => {
  expect(faultOf(strings)).toMatch(message)
})

test('an error is at its key, in its own language', () => {
  const source =
    "export default {\n  strings: {\n    es: { figure: 'Figura {n}' },\n    de: { figure: 'Bild' },\n  },\n}"
  const project = new Project({ 'lessons/a.md': 'Text.', 'showwork.config.ts': source })
  expect(project.fails()).toMatch(/^showwork.config.ts:4:11: error: .*`figure` of `de` lacks `\{n\}`/)
})

test('`showwork strings` lists every key, as JSON that the config takes', () => {
  const project = new Project({
    'lessons/a.md': lesson(frontMatter('lang: mr'), ':::note\n1\n:::'),
    'showwork.config.ts': "import mr from './mr.json'\nexport default { strings: { mr } }",
  })
  project.write('mr.json', project.succeeds(['strings', 'hi']).stdout)
  expect(Object.keys(JSON.parse(project.read('mr.json')))).toEqual(Object.keys(en))
  expect(project.build().page('a')).toContain('>ध्यान दें<')
})

test('a change reaches every page and runs no cell, and a regional tag falls back to its language', () => {
  const project = new Project({
    'lessons/a.md': lesson(frontMatter('lang: pt-BR'), body),
    'showwork.config.ts': config({ pt: { figure: 'Figura {n}', note: 'Nota', practice: 'Prática' } }),
  }).build()
  const snapshots = project.files('snapshots')
  expect(project.page('a')).toMatch(/Figura 1.*>Nota<.*<span lang="en">Hint</s)
  project.write('showwork.config.ts', config({ pt: { note: 'Nota', practice: 'Treino' }, pt_BR: { note: 'Obs.' } }))
  expect(JSON.parse(project.succeeds(['build', '--json']).stdout).ran).toEqual([])
  expect(project.page('a')).toMatch(/Figure 1.*>Obs\.</s)
  expect(project.page('_practice')).toContain('<title>Treino')
  expect(project.files('snapshots')).toEqual(snapshots)
})

test("an author's words stay text in every page and in a notebook", () => {
  const marked = Object.entries(en).map(([key, text]) => [key, `"></script><blink>*x* $& ${text}`])
  const project = new Project({
    'lessons/c/a.md': lesson(frontMatter('interactive: true', 'languages: [en, hi]'), body),
    'showwork.config.ts': config({ en: Object.fromEntries(marked), hi: Object.fromEntries(marked) }),
  }).build()
  const pages = Object.entries(project.files('site')).filter(([file]) => file.endsWith('.html'))
  expect(pages.filter(([, page]) => page.includes('<blink>') || !page.includes('&lt;blink&gt;*x* $&amp; '))).toEqual([])
  project.succeeds(['export', 'lessons/c/a.md', '--to', 'ipynb', '--out', 'a.ipynb'])
  const { cells, metadata } = JSON.parse(project.read('a.ipynb'))
  const prose = cells.flatMap(({ cell_type, source }) => (cell_type === 'markdown' ? source : [])).join('')
  expect(prose).toContain('&#60;blink&#62;&#42;x&#42; &#36;&#38; Note')
  expect(prose).not.toMatch(/<blink>|\*x\*/)
  expect(metadata.showwork.settings.strings).toBeUndefined()
})

test('two projects that one process builds at once keep their words apart', async () => {
  const { build } = await import('../../dist/index.js')
  const projects = [{ en: { note: 'First' } }, { en: { note: 'Second' } }, {}].map(
    (strings) => new Project({ 'lessons/a.md': ':::note\nText.\n:::', 'showwork.config.ts': config(strings) }),
  )
  await Promise.all(projects.map(({ root }) => build({ root })))
  expect(projects.map((project) => /First|Second|Note/.exec(project.page('a'))?.[0])).toEqual([
    'First',
    'Second',
    'Note',
  ])
})
