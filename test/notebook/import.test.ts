import fs from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { joinLesson } from '../../build/join/join.ts'
import { parseLesson } from '../../build/lesson/parse.ts'
import { builtInDefaults } from '../../build/lesson/settings.ts'
import { fromJupyterMarkdown } from '../../build/notebook/import/jupyter-markdown.ts'
import { readNotebook } from '../../build/notebook/import/read-notebook.ts'
import { toLesson } from '../../build/notebook/import/to-lesson.ts'
import { renderArticle } from '../../build/render/render-article.ts'
import { Project } from '../support/project.ts'
import { code, fence, imported, markdown, notebook, png, printed, visibleText } from './support.ts'

const python = (...cells) => notebook('python', cells)
const deno = (...cells) => notebook('typescript', cells)
const pageOf = ({ project }) => project.build().page()

describe('other languages', () => {
  test('become fences with their text output, and are listed', () => {
    const outputs = [
      printed(['10%\r100%\n', '\u001b[31m```red\u001b[0m\n']),
      { output_type: 'display_data', data: { 'image/png': png, 'text/plain': '<Figure size 640x480>' } },
      { output_type: 'execute_result', data: { 'text/plain': '42', 'text/html': '<b>42</b>' } },
      { output_type: 'error', ename: 'KeyError', evalue: "'x'", traceback: ['/home/someone/a.py'] },
    ]
    const result = imported(python(markdown('# T'), code('#| caption: A *{{b}}*\nprint(1)', { outputs })))
    expect(result.lesson).toBe(
      "# T\n\n**A \\*\\{\\{b}}\\***\n\n```python\nprint(1)\n```\n\n````text\n100%\n```red\n42\nKeyError: 'x'\n````\n",
    )
    expect(result.report).toContain('lessons/a.md:3: Port this python cell (A *{{b}}*).')
    expect(result.report).toContain('lessons/a.md:7: A stored image/png output is left out.')
    expect(visibleText(pageOf(result))).toContain('A *{{b}}*')
  })

  test('nbformat 3 is converted', () => {
    const cells = [
      { cell_type: 'heading', level: 2, source: ['Old'] },
      { cell_type: 'code', language: 'python', input: ['1 + 1'], outputs: [{ output_type: 'pyout', text: ['2'] }] },
    ]
    const { lesson } = imported(JSON.stringify({ nbformat: 3, metadata: {}, worksheets: [{ cells }] }))
    expect(lesson).toBe('## Old\n\n```python\n1 + 1\n```\n\n```text\n2\n```\n')
  })
})

describe.each([
  ['python', '#'],
  ['typescript', '//'],
])('in %s, nothing hidden becomes visible', (language, comment) => {
  const cell = (head, metadata, [source, output]) =>
    code(
      `${head && `${head.replaceAll('#', comment)}\n`}console.log('${output}'.toUpperCase(), '${source} -->'.length)`,
      {
        metadata,
        outputs: [printed(output.toUpperCase())],
      },
    )

  test('by a comment, a tag or a collapsed cell', () => {
    const [both, input, output] = [
      ['secret', 'secret'],
      ['secret', 'shown'],
      ['shown', 'hush'],
    ]
    const cells = [
      ...[
        '# hide',
        '#HIDE — plumbing',
        '#| hide',
        '#|include: false',
        '# | include: False',
        '#| tags: [remove-cell]',
        '#| tags:\n#|   - remove-cell',
        '# A remark\n#| include: no',
      ].map((head) => cell(head, {}, both)),
      ...['#| echo: false', '#| hide_input', '#hide_input', '#| warning: false\n#| echo: FALSE'].map((head) =>
        cell(head, {}, input),
      ),
      ...['#| output: false', '#|hide_output'].map((head) => cell(head, {}, output)),
      ...['remove-cell', 'remove_cell', 'hide-cell', 'hide'].map((tag) => cell('', { tags: [tag] }, both)),
      ...[
        { tags: ['remove-input'] },
        { tags: ['hide_input'] },
        { jupyter: { source_hidden: true } },
        { hide_input: true },
      ].map((metadata) => cell('', metadata, input)),
      ...[{ tags: ['remove-output'] }, { jupyter: { outputs_hidden: true } }, { collapsed: true }].map((metadata) =>
        cell('', metadata, output),
      ),
      markdown('secret --> secret', { metadata: { tags: ['remove-cell'] } }),
    ]
    const { project } = imported(notebook(language, cells))
    const site = Object.values(project.build().files('site')).join('')
    expect(site).not.toMatch(/secret|SECRET|HUSH/)
    expect(project.page().match(/SHOWN/g)).toHaveLength(8)
    expect(project.page().match(/hush/g)).toHaveLength(5)
  })

  test.each(['knitr:\n  opts_chunk:\n    echo: false', 'echo: no'])('by the front matter %j', (yaml) => {
    const front = { cell_type: 'raw', source: `---\n${yaml}\n---` }
    expect(pageOf(imported(notebook(language, [front, cell('', {}, ['secret', 'one'])])))).not.toContain('secret')
  })

  test("by Quarto's front matter", () => {
    const front = { cell_type: 'raw', source: '---\ntitle: "A {{b}}"\nexecute:\n  echo: false\n---' }
    const page = pageOf(
      imported(
        notebook(language, [front, cell('', {}, ['secret', 'one']), cell('#| echo: true', {}, ['open', 'two'])]),
      ),
    )
    expect(page).toContain('<title>A {{b}}')
    expect(page).not.toContain('secret')
    expect(page).toContain('open --')
  })

  test('by prose that leaves something open', () => {
    const openings = [
      '```',
      '~~~~ python',
      '$$\nx',
      '<pre>',
      '<script>',
      '<!-- note',
      '<div>\n<!-- note',
      '<?',
      '- ```',
      ':::note',
    ]
    const cells = openings.flatMap((text) => [markdown(text), cell('# hide', {}, ['secret', 'secret'])])
    const page = pageOf(imported(notebook(language, [...cells, markdown('The end')])))
    expect(page).not.toMatch(/secret/i)
    expect(page).toContain('<p>The end</p>')
  })
})

describe('TypeScript and JavaScript', () => {
  test('become cells, with what is certain rewritten', () => {
    const cells = [
      code(
        "//| label: read\n//| fig-cap: Other\nimport * as Plot from 'npm:@observablehq/plot@0.6'\nimport up from 'npm:up@^2/index.js'\nimport { n } from './h.ts'",
      ),
      code(
        "//| label: read\nrecord('text', up(await Deno.readTextFile('in.txt')) + n + 'Deno.exit()') // Deno.exit()\n//| late: true",
      ),
      code('null.x', { outputs: [{ output_type: 'error', ename: 'TypeError', evalue: '' }] }),
    ]
    const files = {
      'in.txt': 'a',
      'h.ts': "export * from './i.ts'",
      'i.ts': 'export const n = 1',
      'node_modules/up/index.js': 'module.exports = (text) => text.toUpperCase()',
    }
    const { project, report } = imported(deno(...cells), files)
    expect(report).not.toContain('Left to do')
    expect(project.build().values()).toEqual({ text: 'A1Deno.exit()' })
  })

  test('what will not run is listed with its line', () => {
    const lines = [
      "import a from 'jsr:@std/a'",
      "import b from 'https://example.org/b.ts'",
      "import c from 'npm:absent@1.2'",
      'Deno.serve()',
      "await Deno.readTextFile('gone.txt')",
      "require('x')",
    ]
    const { report, lesson } = imported(
      notebook('javascript', [markdown('# T'), code(['//| echo: false', ...lines].join('\n')), code('1\nlet = = 2')]),
    )
    const listed = [...report.matchAll(/^lessons\/a\.md:(\d+): (.*)/gm)].map(([, line, message]) => [
      lesson.split('\n')[line - 1],
      message,
    ])
    expect(listed).toEqual([
      [lines[0], expect.stringContaining('`jsr:@std/a` cannot be imported here.')],
      [lines[1], expect.stringContaining('cannot be imported here.')],
      ["import c from 'absent'", 'Install the package `absent@1.2` with npm.'],
      [lines[3], '`Deno.serve` does not exist here. Use one of the `node:` modules.'],
      ["await readText('gone.txt')", 'Put the file `gone.txt` beside the lesson.'],
      [lines[5], '`require` does not exist here. Use `import`.'],
      ['let = = 2', expect.stringContaining('Syntax error')],
    ])
  })
})

describe('prose', () => {
  test('stays what it was, and does not run', () => {
    const texts = [
      '---\nA rule',
      'A {{x}} and `{{y}}` and @fig-one.',
      ':::note[{{z}}]\nb\n:::',
      '::figure[f]',
      '<p title="{{a}}">{{b}}</p>',
      '[link](https://example.org/{{c}})',
      '$\\nosuchmacro$',
      fence('ts', 'process.exit(3)'),
      fence('js', '// hide', '1'),
      fence('python', '```ts', '1'),
      '$$\n~~~ts\n$$',
      'https://example.org/{{ d }} [e](https://example.org/{{ e }})',
      `> ${fence('{TypeScript}', '> process.exit(4)')}`,
      `<div>\n${fence('ts', 'x')}\n</div>`,
    ]
    const result = imported(python(...texts.map((text) => markdown(text))))
    const text = visibleText(pageOf(result))
    for (const kept of [
      'A rule',
      'A {{x}} and {{y}} and @fig-one.',
      ':::note[{{z}}]',
      '::figure[f]',
      '{{b}}',
      '$\\nosuchmacro$',
      'process.exit(3)',
    ]) {
      expect(text).toContain(kept)
    }
    expect(result.project.has('snapshots/a.yaml')).toBe(false)
  })

  test('keeps the links that lead somewhere, and reports the rest', () => {
    const text =
      '## My Part\n\n[a](#My-Part) [b](b.ipynb) [c](gone.md) [![d](gone.png)](#none) [e][ref] <img src="gone.png"> ![f](img/f.png) ![g](.hidden/g.png) [h](b.md#none)\n\n[ref]: gone.csv'
    const result = imported(python(markdown(text)), { 'lessons/b.md': '# B', 'img/f.png': 'f', '.hidden/g.png': 'g' })
    expect(result.lesson).toContain('[a](#my-part) [b](b.md) c d e <img data-src="gone.png"> ![f](a-files/f.png) g h')
    expect(result.report).toContain('lessons/a.md:3: `gone.md` is not in this project, so the link is left out.')
    expect(result.project.build().read('site/a-files/f.png')).toBe('f')
  })

  test('of any kind makes a lesson without faults, in which the cells are those of the notebook', async () => {
    const pieces = [
      '\n',
      '\n\n',
      ' ',
      '    ',
      '- ',
      '> ',
      '1. ',
      '# ',
      '```',
      '```ts',
      '~~~',
      ':::',
      ':::note',
      '::figure[a]',
      '{{x}}',
      '\\',
      '$',
      '$$',
      '\\bad',
      '[',
      ']',
      '](a.md)',
      '![',
      '(#b)',
      '[r]: ',
      '[r]',
      '<',
      '>',
      '<div>',
      '<a href="',
      '"',
      '<!--',
      '-->',
      '<script>',
      '@fig-a',
      '---',
      '|',
      '`',
      '*',
      'http://a.b/',
      'a',
      ': ',
      '[^1]',
    ]
    const prose = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((list) => markdown(list.join('')))
    const nowhere = {
      hasFile: () => false,
      exists: () => false,
      hasPackage: () => false,
      anchorsOf: async () => undefined,
      besideNotebook: () => undefined,
    }
    const property = fc.asyncProperty(prose, prose, prose, async (a, b, c) => {
      const given = readNotebook(Buffer.from(deno(a, b, code("record('y', 1)"), c)), 'a.ipynb')
      const { text } = await toLesson(given, 'a', nowhere)
      const { lesson, diagnostics } = await parseLesson('lessons/a.md', text, { defaults: builtInDefaults })
      const joined = await joinLesson(lesson, { cells: [] })
      const rendered = await renderArticle(joined)
      expect(
        [...diagnostics, ...rendered.diagnostics].filter(({ severity }) => severity === 'error'),
        text,
      ).toEqual([])
      expect([...joined.assets, ...rendered.summary.links.filter(({ page }) => page !== 'a')], text).toEqual([])
      expect(
        lesson.cells.map((cell) => cell.code),
        text,
      ).toEqual(["record('y', 1)"])
    })
    await fc.assert(property, { seed: 1, numRuns: 300 })
  })
})

test("nbdev's hidden prose and Colab's forms stay hidden, but a heading does not hide", () => {
  const hidden = [markdown('#hide\nSecret'), markdown('#| hide\nSecret'), markdown('#| include: false\n\nSecret')]
  const form = code('#@title Setup { display-mode: "form" }\nSecret')
  const page = pageOf(imported(python(...hidden, form, markdown('# hide\nand seek'))))
  expect(page).not.toContain('Secret')
  expect(page).toContain('and seek')
})

test("a magic's cell in a TypeScript notebook is not run, and Deno is found on the global object", () => {
  const { lesson, report } = imported(deno(code('%%bash\nls'), code('globalThis.Deno.exit()'), code('%%time\n1')))
  expect(lesson).toContain('```{.ts}\n%%time')
  expect(lesson).toContain('```bash\n%%bash\nls\n```')
  expect(report).toContain('lessons/a.md:7: `Deno` does not exist here.')
})

test('naming a notebook that is not there is a wrong call', () => {
  const { status, stderr } = new Project({}).run(['import', 'a.ipynb'])
  expect([status, stderr]).toEqual([2, expect.stringContaining('There is no notebook at "a.ipynb".')])
})

test('attachments become files, under names that are safe and free', () => {
  const attach = (name) => markdown(`![x](attachment:${name})`, { attachments: { [name]: { 'image/png': png } } })
  const cells = ['image.png', 'image.png', '../../up.png', 'Screen Shot (1).png', 'lesson.md'].map(attach)
  const { project } = imported(python(...cells), { 'lessons/a-files/image.png': 'mine' })
  expect(project.read('lessons/a-files/image.png')).toBe('mine')
  expect(Object.keys(project.build().files('site/a-files'))).toEqual([
    'Screen-Shot-1-.png',
    'image-2.png',
    'image-3.png',
    'lesson.png',
    'up.png',
  ])
  expect(fs.readFileSync(project.path('site/a-files/up.png'), 'base64')).toBe(png)
})

test('a lesson is named after its notebook, and never replaces another', () => {
  const project = new Project({
    '_My notes #1.ipynb': `\ufeff${python(markdown('New'))}`,
    'Old.ipynb': python(),
    'lessons/old.MD': 'Mine',
  })
  expect(project.succeeds(['import', '_My notes #1.ipynb']).stdout).toBe('Wrote lessons/My notes #1.md\n')
  expect(project.fails(['import', 'Old.ipynb'])).toContain('`lessons/old.MD` already exists.')
})

test.each([
  ['', 'a.ipynb'],
  ['{"cells": [', 'line 1'],
  ['[]', 'JSON but not a notebook'],
  ['{"nbformat": 2}', 'is in nbformat 2'],
  ['{"nbformat": 4}', 'has no list of `cells`'],
  ['{"nbformat": 4, "cells": [null]}', 'Cell 1 of a.ipynb has no `cell_type`'],
  ['{"nbformat": 4, "cells": [{"cell_type": "code", "source": 1}]}', 'no text as its `source`'],
  ['{\n<<<<<<< HEAD\n', 'merge conflict'],
  ['<!DOCTYPE html>', 'a web page'],
  [Buffer.from('{}', 'utf16le'), 'not UTF-8'],
])('the broken file %j gets its cause', (content, cause) => {
  const project = new Project({ 'a.ipynb': content })
  expect(project.fails(['import', 'a.ipynb'])).toContain(cause)
  expect(fs.readdirSync(project.root)).toEqual(['a.ipynb'])
})

test("math that only Jupyter's looser rule finds is kept, and prices and code are left alone", () => {
  const typed = [
    'Let $ x + y $, $\\alpha $ and \\\\(z\\\\) cost $5 or $10 + $2, as in `$ a = 1 $`.',
    '\\begin{equation}\na = b\n\\end{equation}',
    fence('sh', '$ a=1 $'),
  ]
  expect(imported(python(markdown(typed.join('\n')))).lesson).toBe(
    [
      'Let $x + y$, $\\alpha$ and $z$ cost $5 or $10 + $2, as in `$ a = 1 $`.',
      typed[1],
      `${fence('sh', '$ a=1 $')}\n`,
    ].join('\n'),
  )
})

test('a formula that a cell never closes stays text', () => {
  const cells = ['$$\na', '\\[\nb', '\\begin{align}\nc'].map((text) => markdown(text))
  expect(imported(python(...cells)).lesson).toBe('\\$\\$\na\n\n&#91;\nb\n\n\\\\begin{align}\nc\n')
})

test("Quarto's callouts stay callouts, unless their cell leaves them open", () => {
  const whole = '::: {.callout-tip title="Start small"}\nTen rows.\n:::'
  const { project, lesson } = imported(python(markdown(whole), markdown('::: {.callout-note}\nOpen.')))
  expect(lesson).toBe(`${whole}\n\n\\::: {.callout-note}\nOpen.\n`)
  project.build()
  expect(project.page()).toMatch(/class="callout tip".*Start small/)
})

test("Quarto's hidden blocks and other tools' hidden cells stay hidden", () => {
  const cells = [
    markdown('Before\n\n::: {.content-hidden}\nSECRET -->\n\nSECRET\n:::\n\nAfter'),
    ...[{ nbsphinx: 'hidden' }, { '_kg_hide-input': true }, { is_code_hidden: true }, { tags: 'remove-cell' }].map(
      (metadata) => code('SECRET = 1', { metadata }),
    ),
    code('# @hidden_cell\nSECRET = 1'),
    code('x = 1\n### BEGIN HIDDEN TESTS\nSECRET\n### END HIDDEN TESTS'),
  ]
  const { project } = imported(python(...cells))
  project.replace('lessons/a.md', 'draft: true', 'draft: false')
  const page = pageOf({ project })
  expect(page).not.toContain('SECRET')
  expect(visibleText(page)).toMatch(/Before\s*After/)
})

test.each([
  'Shown:\n\n    cp $ SRC_DIR $ DEST',
  '> ```sh\n> echo $ A_B $ C\n> ```',
  '<pre>cp $ SRC_DIR $ DEST</pre>',
  'Set $HOME_DIR and $PATH now.',
  'Pay $5 + tax = $ 6, or 5 $ + 3 $ shipping.',
  '````md\n::: {.hidden}\nShown\n:::\n````',
])('code and money are not taken for math or a hidden block: %j', async (text) => {
  expect(await fromJupyterMarkdown(text)).toBe(text)
})

test.each([
  '::: {.content-hidden}\n::: {.callout-note}\nSECRET\n:::\nSECRET\n:::',
  '::: content-hidden\nSECRET\n::::',
  '::: {.answer .content-hidden when-format="html"}\nSECRET\n:::',
])('all of a hidden block is hidden, and no more: %j', async (block) => {
  expect((await fromJupyterMarkdown(`${block}\n\nAfter`)).replace(/<!--.*-->/s, '')).toBe('\n\nAfter')
})
