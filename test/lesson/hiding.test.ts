import { describe, expect, test } from 'vitest'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { faults, read } from './read.ts'

const one = (text) => [expect.stringContaining(text)]

describe('a comment in a cell', () => {
  test.each([
    ['// hide this cell', '// hide'],
    ['// Hide this.', '// hide'],
    ['// hide me', '// hide'],
    ['// please hide', '// hide'],
    ['// TODO: hide this cell before class', '// hide'],
    ['// hide the answers from students', '// hide'],
    ['// hide the marks from readers', '// hide'],
    ['// hide code and output', '// hide'],
    ["// Don't show this", '// hide'],
    ['// do not publish', '// hide'],
    ['// hidden', '// hide'],
    ['// HIDDEN CELL', '// hide'],
    ['// hidden - answers', '// hide'],
    ['// (hidden)', '// hide'],
    ['// [hide]', '// hide'],
    ['// this cell should be hidden', '// hide'],
    ['// hidden: true', '// hide'],
    ['// private', '// hide'],
    ['// hdie', '// hide'],
    ['// hiden', '// hide'],
    ['// @hide', '// hide'],
    ['// @hidden_cell', '// hide'],
    ['/** hidden */', '// hide'],
    ['/*\n * hide\n */', '// hide'],
    ['/*\nhide this cell\n*/', '// hide'],
    ['# hide', '// hide'],
    ['<!-- hide -->', '// hide'],
    ['// remove-cell', '// hide'],
    ['// remove this cell', '// hide'],
    ['// tags: [setup, remove-cell]', '// hide'],
    ['// %% tags=["remove_cell"]', '// hide'],
    [':tags: [hide-cell]', '// hide'],
    ['// include=FALSE', '//| include: false'],
    ['// hide the code', '//| echo: false'],
    ['// hideInput', '//| echo: false'],
    ['// no echo', '//| echo: false'],
    ['// echo off', '//| echo: false'],
    ['// echo: no', '//| echo: false'],
    ['// label: a, echo: false', '//| echo: false'],
    ['#| tags:\n#|   - remove-input', '//| echo: false'],
    ['// hide output', '//| output: false'],
    ['// hide this code because it is long', '//| echo: false'],
    ['// load the marks - hide this', '// hide'],
    ['// Setup (hidden)', '// hide'],
    ['// hide the answer key', '// hide'],
    ['// not for students', '// hide'],
    ["// results='hide'", '//| output: false'],
    ["import fs from 'node:fs'\n// hide", '// hide'],
    ["import {\n  a,\n} from './a.ts'\n\n// hidden", '// hide'],
    ["import fs from 'node:fs'\n// echo: false", '//| echo: false'],
    ['const b = 1\n// hide', '// hide'],
    ['const b = 1\n// hide-start', '// hide'],
    ['const b = 1\n// remove-input', '//| echo: false'],
    ['const b = 1\n#| echo: false', '//| echo: false'],
    ['const b = 1 // hide', '// hide'],
    ['//| echo: false\n// hidden', '// hide'],
  ])('%j is refused with the spelling %s', async (comment, spelling) => {
    expect(await faults(cell(comment, 'const a = 1'))).toEqual(one(`first line \`${spelling}\``))
  })

  test.each([
    '// hide the labels',
    '// Hide the axis, since it says nothing',
    '// hide cells that are empty',
    "// don't show the legend",
    '// hidden layer',
    '// hidden units: 8',
    '// hidden -> output',
    '// hidden = 32',
    '// hidden.push(1)',
    '// hidden_size',
    '// hidden: 16 units, output: 1',
    '// input, hidden, output',
    '// weights (hidden)',
    '// Output: 0',
    '// output: none',
    '// if the list is empty, hide it',
    '// not for loops',
    '// pick a word, hide the answer',
    'box.hidden = true // hide it',
    'function close() {\n  box.hidden = true // hide\n}',
    '// private keys come in pairs',
    '// the secret code',
    '// no output',
    '// remove this',
    '// remove the outliers',
    '// input',
    '// output: 42',
    '// solution',
    '// hint',
    'const input = 4\n// hidden\nconst units = 8 // hidden',
    'console.log(1 > 2) // output: false\n// output: false',
    'function close() {\n  // hide\n  box.hidden = true\n}',
    "const url = 'a // hide'",
    'const text = `\n// hide\n`',
    '// hide\n// hidden, since it holds the marks\n// hide this cell',
    '//| echo: false\n// hide the code',
  ])('%j is only a comment', async (comment) => expect(await faults(cell(comment, 'const a = 1'))).toEqual([]))

  test("another tool's option gets ours", async () => {
    expect(await faults(cell('//| tags: [remove-input]'))).toEqual(one('Write `//| echo: false`.'))
  })
})

describe('a fence', () => {
  test.each([
    ['ts hide-input', '//| echo: false'],
    ['ts tags=["setup", "remove-cell"]', '//| include: false'],
    ["{ts, results='hide'}", '//| output: false'],
    ['ts:hide', '//| include: false'],
    ['ts {visible=false}', '//| include: false'],
  ])('%j is refused with the spelling %s', async (info, spelling) => {
    expect(await faults(fence(info, '1'))).toEqual(one(spelling))
  })

  test.each([
    ['st', '// hide'],
    ['js', "import a from 'a'\n// hidden"],
    ['ts wrong', '// hide'],
    ['ts-hide', ''],
    ['{python}', '#| include: false'],
    ['{python}', '#| label: a\n#| echo: false'],
    ['python', '# hide'],
    ['{r setup, include=FALSE}', ''],
    ['{r, echo=F}', ''],
    ['{ojs}', '//| echo: false'],
    ['js echo=false', ''],
    ['sql', '--| echo: false'],
    ['{mermaid}', '%%| echo: false'],
    ['{code-cell} ts', ':tags: [remove-input]'],
    ['{code-cell} python', '---\ntags:\n  - hide-cell\n---'],
    ['{code-cell} python', '---\ntags: [hide-cell]\n---'],
    ['python tags=["hide-input"]', ''],
    ['{.python .hidden}', ''],
    ['julia', 'x = 1 # hide'],
    ['yaml', '// hide'],
    ['html', '// hide'],
  ])('%j with %j is no cell, and is refused', async (info, head) => {
    expect(await faults(fence(info, head, 'a = 1'))).toEqual(one('1:1 This fence asks to be hidden'))
  })

  test.each([
    ['{.python}', '#| echo: false'],
    ['python', '# hide the ticks'],
    ['python', '#| echo: true\n#| output: false'],
    ['yaml', '# hidden: true'],
    ['md', '<!-- hide -->'],
    ['css', '/* hidden layers */'],
    ['css', '/* hide */'],
    ['html', '<!-- hidden -->'],
    ['js', 'button.onclick = () => {\n  box.hidden = true // hide\n}'],
    ['js echo', ''],
    ['sh title="hide"', ''],
  ])('%j with %j is shown', async (info, head) => expect(await faults(fence(info, head, 'a = 1'))).toEqual([]))

  test.each(['', 'qmd'])('%j may show a cell of Quarto', async (language) => {
    expect(await faults(`~~~~${language}\n${fence('{r}', '#| echo: false', 'a')}\n~~~~`)).toEqual([])
  })

  test.each(["'''ts\n// hide this cell\na\n'''", `// hide\n${cell('a')}`, '``{r}\n#| echo: false\na\n``'])(
    'a request outside one is refused: %j',
    async (text) => expect(await faults(text)).toEqual(one('This asks to hide a cell, but it is in no fence')),
  )
})

describe('prose', () => {
  test.each([
    '{/* SECRET */}',
    '{% comment %}\nSECRET\n{% endcomment %}',
    'Why?\n{# SECRET #}',
    'Why? {/* SECRET */}',
    'Why?\n[//]: # (SECRET)',
    '[comment]: a SECRET',
    '%% SECRET %%',
    '%%\nSECRET\n%%',
    '## Answers {.hidden}',
    'It is [SECRET]{.content-hidden}.',
  ])("another tool's way to hide is refused: %j", async (text) => {
    expect(await faults(text)).toEqual(one('hides nothing here, so the text would be published'))
  })

  test.each(['<div hidden>SECRET</div>', 'a <span style="display: none">SECRET</span>'])(
    '%j is refused, unless a script or a style sheet may show it',
    async (text) => {
      expect(await faults(text)).toEqual(one("would leave this element's text in the page's source and in search"))
      expect(await faults(lesson(text, '<script>show()</script>'))).toEqual([])
      expect(await faults(lesson(text, '<style>:hover > * { display: block !important }</style>'))).toEqual([])
    },
  )

  test.each([
    '%%time measures a cell.',
    'JSX has `{/* comments */}`.\n\n[//]: # (a comment)',
    'Liquid has {% comment %} and `{.hidden}` is a class.',
    '// starts a comment, and\n// hide the labels is one.',
    '<svg style="display:none"><g display="none" hidden></g></svg> <input type="hidden" hidden>',
  ])('%j is only prose', async (text) => expect(await faults(text)).toEqual([]))
})

describe('front matter', () => {
  test.each([
    'published: false',
    'publish: no',
    'Public: "false"',
    'private: true',
    'hidden: yes',
    'hide: true',
    'unlisted: true',
    'isDraft: true',
    'visible: false',
    'status: draft',
    'visibility: Private',
    'password: abc',
    'draft: false\nprivate: true',
    'params:\n  draft: true',
    'author:\n  name: A\n  draft: true',
    'cascade:\n  - draft: true',
    'description: >\n  Text\n  draft: true',
  ])('%j is refused with the spelling of a draft', async (lines) => {
    expect(await faults(frontMatter(lines))).toEqual(one('so the lesson would be published. Write `draft: true`'))
  })

  test.each(['draft = true', 'hidden = true'])('%j under a TOML table is refused', async (line) => {
    expect(await faults(`+++\n[extra]\na = 1\n${line}\n+++`)).toEqual([
      expect.stringMatching(/^4:1 .* under `extra`.* Write `draft = true` above the first `\[table\]`/),
    ])
  })

  test.each([
    ['echo: no', 'echo'],
    ['Echo: false', 'echo'],
    ['ecoh: false', 'echo'],
    ['hide_code: true', 'echo'],
    ['show-code: false', 'echo'],
    ['exectue:\n  echo: false', 'echo'],
    ['execute:\n  output: "false"', 'output'],
    ['execute:\n  include: no', 'include'],
  ])('%j is refused with the spelling of %s', async (lines, name) => {
    expect(await faults(frontMatter(lines))).toEqual(one(`Write \`${name}: false\``))
  })

  test.each([
    'published: true',
    'published: 2024-01-01',
    'private: false',
    'status: stable',
    'hide: [toc]',
    'cover:\n  hidden: true',
    'toc:\n  include: false',
    'output: html_document',
    'output:\n  html_document:\n    toc: true',
    'outputs: [html, json]',
    'echo: fenced',
    'code-fold: show',
    'draft: true\npublished: false',
    'a: &a\n  b: *a',
  ])('%j is no fault', async (lines) => expect(await faults(frontMatter(lines))).toEqual([]))

  test.each([
    ['# Title\n\n---\npublished: false\n---', '4:1'],
    ['Draft: True\n\n# Title', '1:1'],
    ['---\ntitle: A\n---\ndraft: true\n---', '4:1'],
    ['----\necho: false\n----', '2:1'],
  ])('%j is not front matter, and is refused', async (text, place) => {
    expect(await faults(text)).toEqual(one(`${place} This is not in front matter`))
  })

  const optionsOf = async (...parts) => {
    const { lesson: found, diagnostics } = await read(lesson(...parts))
    expect(diagnostics).toEqual([])
    return found.cells.map(({ options }) => options)
  }

  test.each([
    [frontMatter('echo: false', 'output: false', 'code-fold: true')],
    [frontMatter('execute:', '  echo: false', '  output: false', '  code-fold: true')],
    [frontMatter('echo: true', 'execute: { echo: false, output: false }', 'format:', '  html:', '    code-fold: true')],
    ['+++\ncode-fold = true\n[execute]\necho = false\noutput = false\n+++'],
  ])('%j gives cells their defaults', async (matter) => {
    const own = cell('//| echo: true', '//| output: true', '//| code-fold: false')
    expect(await optionsOf(matter, cell('1'), own)).toMatchObject([
      { echo: false, output: false, codeFold: true },
      { echo: true, output: true, codeFold: false },
    ])
  })

  test('an exercise keeps its starter and its solution', async () => {
    const fences = ['starter', 'solution', 'check'].map((role) => fence(`ts ${role}`, '1'))
    const matter = frontMatter('interactive: true', 'echo: false', 'include: false')
    const [plain, starter, solution] = await optionsOf(matter, cell('1'), ':::exercise', ...fences, ':::')
    const shown = { echo: true, include: true }
    expect([plain, starter, solution]).toMatchObject([{ include: false }, shown, shown])
  })

  test("another tool's cell is not published under a default that hides", async () => {
    const shown = [fence('python', '1'), fence('{python}', '#| echo: true'), fence('{=html}', '<hr>')]
    expect(await faults(lesson(frontMatter('echo: false'), fence('{python}', '1'), ...shown))).toEqual([
      expect.stringMatching(/^5:1 The front matter hides cells, but this is not a cell/),
      expect.stringMatching(/^13:1 `\{python\}` fences do not run here/),
    ])
  })
})
