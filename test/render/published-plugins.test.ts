// Real plugins, through a real config and the compiled command.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseHTML } from 'linkedom'
import { expect, test } from 'vitest'
import { cell, fence, lesson } from '../support/markdown.ts'
import { Project, repository } from '../support/project.ts'

/** Each plugin is `package` or `package#export`, or that with its options as source text. */
function withPlugins(text, { remark = [], rehype = [], own = '' }) {
  const entries = [...remark, ...rehype].map((entry) => [entry].flat())
  const imports = entries.map(([entry], index) => {
    const [name, exported = 'default'] = entry.split('#')
    return `import { ${exported} as plugin${index} } from '${name}'`
  })
  const used = entries.map(([, options], index) => (options ? `[plugin${index}, ${options}]` : `plugin${index}`))
  const lists = `remarkPlugins: [${[...used.slice(0, remark.length), own]}], rehypePlugins: [${used.slice(remark.length)}]`
  const project = new Project({
    'lessons/a.md': text,
    'showwork.config.ts': [...imports, `export default { ${lists} }`].join('\n'),
  })
  fs.symlinkSync(path.join(repository, 'node_modules'), project.path('node_modules'), 'junction')
  return project
}

function built(text, plugins) {
  const project = withPlugins(text, plugins)
  expect(project.succeeds(['build']).stderr).not.toContain('warning')
  const article = parseHTML(project.page()).document.querySelector('.prose')
  expect(article.innerHTML).not.toMatch(/data-showwork|metastring/)
  const all = (selector) => [...article.querySelectorAll(selector)]
  return { project, article, all, texts: (selector) => all(selector).map((each) => each.textContent) }
}

const annotated = lesson(
  '# T',
  fence('python title="sum.py" {2}', 'a = "# <1>"', 'b = 2  # <1>', 'a + b  # <2>'),
  '1. First\n2. Second',
  fence('ts title="cell.ts"', 'const n = 6 * 7 // <1>', "record('n', n)"),
  '1. Only',
  'It is {{n}}, or $x^2$.',
)

function expectMarkers({ all, texts }) {
  expect(texts('pre > code').map((code) => code.trimEnd())).toEqual([
    'a = "# <1>"\nb = 2\na + b',
    "const n = 6 * 7\nrecord('n', n)",
  ])
  for (const marker of all('.code-marker')) marker.textContent = `<<${marker.dataset.note}>>`
  expect(texts('pre > code').join('\n').match(/.*>>/g)).toEqual(['b = 2<<1>>', 'a + b<<2>>', 'const n = 6 * 7<<1>>'])
  expect(all('math')).toHaveLength(1)
}

test.each([[['rehype-pretty-code']], [['rehype-raw', 'rehype-pretty-code']]])(
  '%s colours fences and cells, and reads their meta',
  (rehype) => {
    const page = built(annotated, { rehype })
    expect(page.texts('[data-rehype-pretty-code-title]')).toEqual(['sum.py', 'cell.ts'])
    expect(page.texts('[data-highlighted-line]')).toEqual(['b = 2'])
    expect(page.all('[data-line] .code-marker')).toHaveLength(3)
    expectMarkers(page)
  },
)

test.each([
  [['@shikijs/rehype', "{ theme: 'nord', langs: ['python', 'ts'], fallbackLanguage: 'text' }"], 'pre.shiki'],
  [['rehype-highlight'], 'code.hljs'],
])('%s keeps the markers of notes', (plugin, selector) => {
  const page = built(annotated, { rehype: [plugin] })
  expect(page.all(selector)).toHaveLength(2)
  expect(page.all('.code .kw')).toEqual([])
  expectMarkers(page)
})

test.each([[[]], [['remark-math']]])(
  'rehype-katex sets the formulas, with its macros and our values, after %j',
  (remark) => {
    const text = lesson('# T', 'Let $x \\in \\reals^n \\mine$.', '$$\ny = {{n}}\n$$', cell("record('n', 0.5, '.0%')"))
    const page = built(text, { remark, rehype: [['rehype-katex', "{ macros: { '\\\\mine': 'z' } }"]] })
    expect(page.texts('.katex-html').map((each) => each.replace(/\s/g, ''))).toEqual(['x∈Rnz', 'y=50%'])
    expect(page.all('.math .katex-display')).toHaveLength(1)
    expect(page.all('[data-source=n]')).toHaveLength(1)
  },
)

test('numbered equations, and values that a Run changes, stay right beside KaTeX', () => {
  const text = lesson(
    '---\ninteractive: true\n---',
    '$$\\begin{equation} a \\label{a} \\end{equation}$$',
    'By $\\eqref{a}$, $x$ is $y = {{n}}$.',
    cell("record('n', 2)"),
  )
  const page = built(text, { rehype: ['rehype-katex'] })
  expect(page.texts('.katex-html')).toEqual(['x'])
  expect(page.texts('math mtext, math [data-key=n]')).toEqual(['(1)', '(1)', '2'])
})

test('what KaTeX cannot set is reported at its line', () => {
  const { stderr } = withPlugins(lesson('# T', 'Fine.', 'Not $\\nope$.'), { rehype: ['rehype-katex'] }).run(['build'])
  expect(stderr).toMatch(/lessons\/a\.md:5:5.*Undefined control sequence.*rehype-katex/s)
})

test('remark-toc links to each heading, whatever its id', () => {
  const text = lesson(
    '---\nlanguages: [en, hi]\n---\n# T',
    '## Contents',
    '## First try {#start}',
    '## Second {#Sec.Two}',
    '## Third\n\n[hi] तीसरा',
    '## Of {{n}}',
    '## Of n',
    cell("record('n', 3)"),
  )
  const page = built(text, { remark: ['remark-toc'] })
  expect(page.all('ul a').map((link) => [link.getAttribute('href'), link.textContent])).toEqual([
    ['#start', 'First try'],
    ['#Sec.Two', 'Second'],
    ['#third', 'Third तीसरा'],
    ['#of-n', 'Of 3'],
    ['#of-n-1', 'Of n'],
  ])
})

const claiming = `() => function claim(node) {
  if (/Directive$/.test(node.type) && /^(?:aside|YouTube|abbr|video|hint)$/.test(node.name))
    node.data = { hName: node.name.toLowerCase(), hProperties: node.attributes }
  node.children?.forEach((child) => claim(child))
}`

test.each([[[]], [['remark-directive']]])('a plugin claims directives of all three kinds, after %j', (remark) => {
  const prose = 'At 10:30, a:b, see:[x](#t) and :other[*y* 3]{k=v}.'
  const text = lesson(
    '# T',
    ':::aside[Title]{#extra .big .wide lang="e n"}\nOf {{n}}.\n:::',
    '::YouTube[A *cat*]{v=01ab}',
    '::video{src=https://example.org/a.mp4}',
    'An :abbr[HTML]{title="Hyper & text"} page.',
    prose.replace('3', '{{n}}'),
    '::before',
    '## Part {#sec:one}',
    ':::hint\nCovered\n:::',
    cell("record('n', 3)"),
  )
  const { article, texts, all } = built(text, { remark, own: claiming })
  for (const markup of [
    '<aside id="extra" class="big wide" lang="e n"><p>Title</p>',
    '<youtube v="01ab">A <em>cat</em></youtube>',
    '<video src="https://example.org/a.mp4"></video>',
    '<abbr title="Hyper & text">HTML</abbr>',
  ])
    expect(article.innerHTML.replace('&amp;', '&')).toContain(markup)
  expect(texts('p')).toEqual(expect.arrayContaining(['At 10:30, a:b, see:x and :other[y 3]{k=v}.', '::before']))
  expect(all('h2').map(({ id }) => id)).toEqual(['sec:one'])
  expect(texts('details.hint p')).toEqual(['Covered'])
})

const alerts = lesson('# T', '> [!NOTE]\n> Of *this*.', '> [!TIP]\n>\n> Apart.', '> A quote.')

test.each([{ remark: ['remark-github-blockquote-alert'] }, { rehype: ['rehype-github-alerts#rehypeGithubAlerts'] }])(
  '%j takes over the alerts',
  (plugins) => {
    const page = built(alerts, plugins)
    expect(page.texts('.markdown-alert > p:not(.markdown-alert-title)').filter(Boolean)).toEqual(['Of this.', 'Apart.'])
    expect(page.all('.callout')).toEqual([])
  },
)

test('remark-gfm, remark-math, remark-directive and rehype-raw change nothing in a lesson that needs none', () => {
  const text = lesson(
    annotated,
    alerts.slice(4),
    '| a | b |\n|---|--:|\n| ~~c~~ | www.example.org[^1] |',
    ':::quiz\nAt 10:30?\n\n- [x] Yes\n- [ ] No\n:::',
    '$$\n\\begin{equation} a \\label{a} \\end{equation}\n$$',
    '<div>\n\nSee $\\eqref{a}$.\n\n</div>',
    '[^1]: A note.',
  )
  const markup = ({ article }) => article.innerHTML.replaceAll('\n', '')
  const plugins = { remark: ['remark-gfm', 'remark-math', 'remark-directive'], rehype: ['rehype-raw'] }
  expect(markup(built(text, plugins))).toBe(markup(built(text, {})))
})

test('a plugin is told the project that `build` was given', () => {
  const project = withPlugins('# T', { own: '() => (_, file) => void file.message(file.cwd + "|" + file.path)' })
  const api = pathToFileURL(path.join(repository, 'dist/index.js'))
  const script = `import { build } from '${api}'; console.log(JSON.stringify(await build({ root: process.argv[1] })))`
  const result = execFileSync(process.execPath, ['--input-type=module', '-e', script, project.root], {
    encoding: 'utf8',
  })
  expect(result).toContain(JSON.stringify(`${project.root}|lessons/a.md`))
})

test('the mark that rehype-autolink-headings adds stays out of the contents', () => {
  const rehype = [['rehype-autolink-headings', "{ behavior: 'append', content: { type: 'text', value: '§' } }"]]
  const { project, texts } = built(lesson('# T', '## One', '## Two', '## Three'), { rehype })
  expect(texts('h2')).toEqual(['One§', 'Two§', 'Three§'])
  // Once on the page, and once in the print edition.
  expect(Object.values(project.files('site')).join('').match(/§/g)).toHaveLength(6)
})
