// Other tools' spellings that have no meaning here.
import { expect, test } from 'vitest'
import { constructs } from '../../../build/lesson/foreign/constructs.ts'
import { mayBeForeign } from '../../../build/lesson/foreign/signs.ts'
import { nodesOf, walk } from '../../../build/lesson/nodes.ts'
import { render } from '../../render/render.ts'
import { cell, fence, frontMatter, lesson } from '../../support/markdown.ts'
import { faults, read, said } from '../read.ts'

/** A text, and the start of its one message. */
const warned = [
  ['See {ref}`a`.', '1:5 `{ref}` is a role of MyST'],
  ['(a)=\n## B', '1:1 `(a)=` is a target of MyST, and has no such meaning here. End the heading below with `{#a}`.'],
  ['$$\nx\n$$ (a)', '3:4 `(a)` is a label of MyST'],
  ['a\n\n:label: b', '3:1 `:label:` is an option'],
  ['a\n\n+++', '3:1 `+++` is a cell break'],
  ['% a', '1:1 `%` is a comment of MyST or TeX'],
  ['{{< include a.qmd >}}', '1:1 `{{< include` is a shortcode'],
  ['It is `{python} x`.', '1:7 `` `{python} `` is inline code of Quarto'],
  ['See \\@ref(fig:a).', '1:5 `\\@ref(fig:a)` is a reference of bookdown'],
  ['$$\nx (\\#eq:a)\n$$', '2:3 `(\\#eq:a)` is a label of bookdown'],
  ['# (PART) One {-}', '1:3 `(PART)` is a mark of bookdown'],
  ['See @lst-a.', '1:5 `@lst-a` is a reference of Quarto'],
  ['See @fig:a.', '1:5 `@fig:a` is a reference of pandoc-crossref'],
  ['`<br>`{=html}', "1:7 `{=html}` is Pandoc's mark"],
  ['+---+\n| a |\n+---+', '1:1 `+---+` is a grid table'],
  ['a     b\n----  ----\n1     2', '2:1 `----  ----` is the rule of a table'],
  ['(@) One', '1:1 `(@)` is an example list'],
  ['#. One', '1:1 `#.` is a list'],
  ['Dr.\\ Who', '1:4 `\\` is a no-break space'],
  [lesson(frontMatter('format: revealjs'), '. . .'), '5:1 `. . .` is a pause'],
  ['2^10^', '1:2 `^10^` is a superscript of Pandoc, and has no such meaning here. Write `<sup>10</sup>`.'],
  ['H~2~O', '1:2 `~2~` is a subscript'],
  ['See \\ref{a}.', '1:5 `\\ref{` is TeX outside a formula'],
  ['As \\citep{a} say.', '1:4 `\\citep{` is TeX'],
  ['\\newcommand\\R{R} is one', '1:1 `\\newcommand` is TeX'],
  ['A word\\index{word}.', '1:7 `\\index{word}` is TeX'],
  ['\\mainmatter', '1:1 `\\mainmatter` is TeX'],
  ['So \\\\(x\\\\).', "1:4 `\\\\(` is MathJax's mark"],
  ['!!! tip "T"\n\n    a', '1:1 `!!! tip` is a callout of MkDocs, and has no such meaning here. Write `:::tip[Title]`'],
  ['=== "R"', '1:1 `=== "R"` is a tab'],
  ['*[CLT]: Central limit theorem', '1:1 `*[CLT]:` is an abbreviation'],
  ['> [!mine] T', '1:3 `[!mine]` is a callout of Obsidian'],
  ['![[photo.jpg]]', '1:2 `[[photo.jpg]]` is a wiki link'],
  ['A ==mark==.', '1:3 `==mark==` is a highlight'],
  ['Done :tada:', '1:6 `:tada:` is the name of an emoji'],
  ['[[toc]]', '1:1 `[[toc]]` is a mark for a table of contents'],
  ['<<< @/a.js', '1:1 `<<< @` is a mark that includes'],
  ['<!--@include: a.md-->', '1:1 `<!--@include:` is a mark that includes'],
  ['<Tabs>\n\na\n\n</Tabs>', '1:1 `<Tabs` is a component'],
  ["import Tabs from '@theme/Tabs';", "1:1 `import Tabs from '@theme/Tabs';` is code of MDX"],
  ['{% include a.html %}', '1:1 `{% include` is a tag of Liquid'],
  ['- a\n  {: .note}', '2:3 `{: .note}` is a list of attributes'],
  ['::: {.fancy}\na\n:::', '1:1 `.fancy` is not a kind of block, so this is shown as plain content.'],
  ['::: {#cnj-a}\na\n:::', '1:1 `#cnj-a` is not a kind of block'],
  [fence('{note}', 'a'), '1:1 The directive `{note}` is not offered here, so it is shown as code. Write `:::note`'],
  [fence('{math}', ':label: a', 'x'), '1:1 The directive `{math}`'],
  [lesson(fence('{r}', '1'), fence('{r a}', '2')), '1:1 `{r}` fences do not run here'],
  [fence('js', 'a() // [!code ++]'), '1:1 `[!code ++]` is a mark of VitePress'],
  [lesson('`r 1 + 1`', '<!--', fence('{r}'), '-->'), '1:1 `` `r `` is inline code of R Markdown'],
]

const refused = [
  '::: {.content-hidden}\nSECRET\n:::',
  '::: {.content-hidden when-format="html"}\nSECRET\n:::',
  '::: {.content-visible when-format="pdf"}\nSECRET\n:::',
  '::: {.content-visible when-profile="teacher"}\nSECRET\n:::',
  '::: {.callout-note .hidden}\nSECRET\n:::',
  '::: {#thm-a style="display: none"}\nSECRET\n:::',
  '::: {.notes}\nSECRET\n:::',
  '::: notes\nSECRET\n:::',
  '::: {.instructor-only}\nSECRET\n:::',
  '::: {.answer}\nSECRET\n:::',
  '::: {.solutoin}\nSECRET\n:::',
  ':::tip{.solution}\nSECRET\n:::',
  ':::{note}\n:tags: [remove-cell]\nSECRET\n:::',
  ':::{solution-start} a\n:::',
  '## SECRET {visibility="hidden"}',
  '::: {.callout-note}\n## SECRET {.hidden}\n:::',
  '[SECRET]{.content-visible unless-format="html"}',
  '[SECRET](https://a.org){.hidden}',
  '![SECRET](https://a.org/a.png){.content-hidden}',
  '$$\nSECRET\n$$ {#eq-a .hidden}',
  'SECRET\n{: .d-none}',
  '<div class="hidden">SECRET</div>',
  '<aside class="notes">SECRET</aside>',
  '(a)=\n%SECRET',
  'a\n\n+++ {"tags": ["remove-cell"]}\n\nSECRET',
  'a\n\n:class: dropdown\nSECRET',
  'It is %%SECRET%% so.',
  '\\begin{comment}\nSECRET\n\\end{comment}',
  '??? question "Why?"\n\n    SECRET',
  '!!! solution\n\n    SECRET',
  '> [!answer]\n> SECRET',
  '> [!example]- Why?\n> SECRET',
  fence('{solution} a', 'SECRET'),
  fence('{admonition} Why?', ':class: dropdown', 'SECRET'),
  fence('{=comment}', 'SECRET'),
]

test.each(warned)('%j gets one warning', async (text, start) => {
  const { diagnostics } = await read(text)
  expect(said(diagnostics).map((line) => line.slice(0, start.length))).toEqual([start])
  expect(diagnostics[0]).toMatchObject({ severity: 'warning', code: 'foreign' })
})

test.each(refused)('%j is an error, with or without plugins', async (text) => {
  for (const options of [{}, { remarkPlugins: [() => () => {}] }])
    expect((await read(text, options)).diagnostics.filter(({ code }) => code === 'not-hidden')).toMatchObject([
      { severity: 'error' },
    ])
})

test('every row of the table has an example above, and so a sign that loads it', () => {
  const texts = [...warned.map(([text]) => text), ...refused]
  const isTried = ({ pattern }) =>
    texts.some((text) => new RegExp(pattern, pattern.flags.replace(/[gy]/, '')).test(text))
  expect(constructs.filter((construct) => !isTried(construct))).toEqual([])
})

test("Quarto's hidden macros get a remedy that keeps them", async () => {
  expect(await faults('::: {.hidden}\n$$\n\\def\\R{R}\n$$\n:::')).toEqual([
    expect.stringContaining('remove the lines of colons'),
  ])
})

test.each([
  '`{ref}` and `` `{r} x` `` and `!!! note` and `[[a link]]`',
  fence('md', '!!! note', '{{< include a >}}', '% a'),
  '\\!!! note\n\n\\% a \\{.b} \\[[a link]]',
  'The set {1, 2}, a == b, 10:30:45, x^2, C:\\Users\\me, a %% b, [[1, 2]] and 5\n% of them.\n\n- - -',
  '> [!NOTE]\n> A set {x}.\n\n![a](https://a.org/a.png){width=50% .wide} beside {x}',
  lesson(frontMatter('languages: [en, hi]'), '## A {#a}', '[hi] ए', '![a](https://a.org/a.png){#fig-a}\n[hi] ए {x}'),
])('%j gets no message', async (text) => expect(await faults(text)).toEqual([]))

test('a lesson in our own spelling shows no sign of another', async () => {
  const text = lesson('# A {#a}', 'It is {{n}}: see [b](b.md) (or `c`), $x^{2}$.', ':::tip[T]\nd\n:::', cell('a == {}'))
  const { tree, source } = (await read(text)).lesson
  expect(nodesOf(tree).filter((node) => mayBeForeign(node, source))).toEqual([])
})

test('a diagram gets a warning, unless a plugin or a script draws it', async () => {
  const diagram = fence('mermaid', 'graph TD')
  const changing = (change) => [() => (tree) => walk(tree, change)]
  const toHtml = (node) => node.lang !== 'mermaid' || Object.assign(node, { type: 'html', value: '<p>Drawn</p>' })
  const toSvg = (node) => node.tagName !== 'pre' || Object.assign(node, { tagName: 'svg', children: [] })
  const faultsWith = async (options, text = diagram) => (await render(text, [], options)).faults
  const warning = [expect.stringMatching(/^1:1 A `mermaid` diagram is not drawn here/)]
  expect(await faultsWith({})).toEqual(warning)
  expect(await faultsWith({ rehypePlugins: changing(() => {}) })).toEqual(warning)
  expect(await faultsWith({ remarkPlugins: changing(toHtml) })).toEqual([])
  expect(await faultsWith({ rehypePlugins: changing(toSvg) })).toEqual([])
  expect(await faultsWith({}, lesson(diagram, '<script src="https://a.org/mermaid.js"></script>'))).toEqual([])
  expect(await faultsWith({}, fence('{.mermaid}', 'graph TD'))).toEqual([])
})

// Work that grew with the square of these would take minutes.
test.each([
  ['open formulas', '\\begin{align} \\( '.repeat(20_000)],
  ['spaces in attributes', `::: {title${' '.repeat(400_000)}x}\n:::`],
  ['options', `:::{note}\n${':class: a\n'.repeat(20_000)}:::`],
  ['spaces in prose', `{x} a${' '.repeat(400_000)}b`],
  ['a grid', `${'+---'.repeat(100_000)}x`],
  ['open braces', '{.a '.repeat(100_000)],
])('many %s are read', async (_, text) => expect((await faults(text)).length).toBeLessThan(21))
