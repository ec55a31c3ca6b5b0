import { expect, test } from 'vitest'
import { serve } from '../support/dev.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const refs = `@article{efron,
  author = {Efron, B.}, title = {Bootstrap}, year = 1979,
  annote = {ZQX}, file = {/home/ZQX.pdf}
}
@book{secret, author = {Zqx, A.}, title = {ZQX}, year = 2000}
`
const citing = frontMatter('bibliography: refs.bib')
const config = (settings) => ({ 'showwork.config.ts': `export default { ${settings} }` })

test('an edit to the bibliography is seen, and runs no cell', () => {
  const project = new Project({
    'lessons/refs.bib': refs,
    'lessons/a.md': lesson(citing, 'It is {{n}} [@efron, p. 3].', cell("record('n', 2)")),
  }).build()
  project.replace('lessons/refs.bib', '1979', '1980')
  const { stdout, stderr } = project.succeeds(['build'])
  expect(stdout + stderr).toContain('0 ran, 1 reused')
  expect(project.page()).toContain('>Efron 1980</a>, p. 3)')
})

test('the preview follows the bibliography, from before it exists', async () => {
  const project = new Project(lesson(citing, '[@efron]'))
  const { shows } = await serve(project)
  await shows('/a.html', 'There is no file')
  project.write('lessons/refs.bib', refs)
  await shows('/a.html', 'Efron 1979')
  project.replace('lessons/refs.bib', '1979', '1980')
  await shows('/a.html', 'Efron 1980')
})

test('nothing is published of the file but what the page cites, which a withheld solution does not', () => {
  const project = new Project({
    'lessons/refs.bib': refs,
    'lessons/a.md': lesson(
      frontMatter('bibliography: refs.bib', 'interactive: true', 'solutions: false'),
      cell("table([{ a: 1 }], { caption: 'From [@efron]' })"),
      '::::exercise\nShow it.\n\n:::solution\nSee @secret.\n:::\n::::',
    ),
  }).build()
  expect(project.page()).toContain('<li id="ref-efron"')
  const leaks = Object.entries(project.files('site')).filter(([, text]) => /ZQX|Zqx|ref-secret/.test(text))
  expect(leaks.map(([file]) => file)).toEqual([])
  project.replace('lessons/a.md', '@secret', '@secrets')
  expect(project.fails()).toContain('There is no source `secrets`')
})

test("a lesson cites from its own files and the config's, and only pages that cite have the style sheet", () => {
  const project = new Project({
    ...config("bibliography: 'refs.bib'"),
    'refs.bib': `\ufeff${refs.replaceAll('\n', '\r\n')}`,
    'lessons/c/my_own.json': '[{ "id": "efron", "author": [{ "family": "Own" }] }]',
    'lessons/a.md': '[@efron]',
    'lessons/c/b.md': lesson(frontMatter('bibliography: [my_own.json]'), '[@efron; @secret]'),
    'lessons/off.md': lesson(frontMatter('bibliography: false'), '[@efron] by @me'),
    'lessons/plain.md': 'Text.',
  }).build()
  expect(project.page()).toMatch(/sources\.css.*>Efron 1979</s)
  expect(project.page('c/b')).toMatch(/>Own n\.d\.<.*>Zqx 2000</)
  expect(project.page('off')).toContain('[@efron] by @me')
  expect(project.page('off') + project.page('plain')).not.toContain('sources.css')
})

test('a fault in a file has its line, once, and stops the build only if the entry is cited', () => {
  const project = new Project({
    ...config("bibliography: 'refs.bib'"),
    'refs.bib': `${refs}@book{broken,\n  title = {T}\n  year = 1\n}`,
    'lessons/a.md': '[@efron]',
    'lessons/b.md': '[@efron]',
  })
  const fault = 'The entry `broken` lacks a comma after its `title`.'
  expect(project.succeeds(['build']).stderr.match(/^refs\.bib:.*/gm)).toEqual([`refs.bib:8:3: warning: ${fault}`])
  project.write('lessons/b.md', '[@broken]')
  expect(project.fails()).toContain(`refs.bib:8:3: error: ${fault}`)
})

test('a file that cannot be read is an error with a remedy', () => {
  const named = (file) => lesson(frontMatter(`bibliography: ${file}`), '[@efron]')
  const said = new Project({
    'refs.bib': refs,
    'lessons/old.bib': Buffer.from('@misc{a, title = {é}}', 'latin1'),
    'lessons/refs.yaml': 'references: []',
    'lessons/a.md': named('refs.bib'),
    'lessons/b.md': named('old.bib'),
    'lessons/c.md': named('refs.yaml'),
  }).fails()
  expect(said).toMatch(
    /lessons\/a\.md:2:15: error: There is no file `lessons\/refs\.bib`.*Did you mean `\.\.\/refs\.bib`/s,
  )
  expect(said).toContain('old.bib is not UTF-8 text')
  expect(said).toContain('lessons/refs.yaml: error: This is not BibTeX.')
  expect(said).toContain('3 errors')
})

test('a citation that is published as typed gets a warning', () => {
  const { stderr } = new Project({
    'lessons/refs.bib': refs,
    'lessons/a.md': 'Ask @me, or [@me](https://example.org). See [@efron, p. 3], not `[@x]` or [\\@y].',
    'lessons/b.md': lesson(citing, '<p>See [@efron].</p>'),
  }).succeeds(['build'])
  expect(stderr.match(/^lessons.*/gm)).toEqual([
    'lessons/a.md:1:46: warning: The citation of `@efron` is published as typed, since the lesson has no bibliography.',
    'lessons/b.md:5:1: warning: The citation of `@efron` is published as typed, since this text is not Markdown.',
  ])
})

test('a config that imports rehype-citation leaves citations to it', () => {
  const project = new Project({
    'showwork.config.ts': "import cite from 'rehype-citation'\nexport default { rehypePlugins: [cite] }",
    'node_modules/rehype-citation/package.json': '{ "name": "rehype-citation", "type": "module" }',
    'node_modules/rehype-citation/index.js': `export default () => ({ children: [{ children: [text] }] }) => {
      text.value = text.value.replace('[@efron]', '[1]')
    }`,
    'lessons/a.md': lesson(citing, 'See [@efron].'),
  })
  expect(project.succeeds(['build']).stderr).not.toContain('warning')
  expect(project.page()).toContain('See [1].')
})
