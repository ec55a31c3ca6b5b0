import rehypeExternalLinks from 'rehype-external-links'
import remarkGemoji from 'remark-gemoji'
import remarkSmartypants from 'remark-smartypants'
import { expect, test } from 'vitest'
import { walk } from '../../build/lesson/nodes.ts'
import { cell, lesson } from '../support/markdown.ts'
import { drawn, html, printed, render, value } from './render.ts'

test('published remark plugins change the prose, and leave code and values alone', async () => {
  const remarkPlugins = [remarkGemoji, [remarkSmartypants, { dashes: 'oldschool' }]]
  const page = await html(lesson(':::tip\n"Yes" :tada: -- {{v}}\n:::', cell('"a"')), [[value('v', '"b" :tada:')]], {
    remarkPlugins,
  })
  expect(page).toContain('“Yes” 🎉 – <a class="value" data-key="v" href="#cell-1">&quot;b&quot; :tada:</a>')
  expect(page).toContain('&quot;a&quot;')
})

test("a published rehype plugin sees every element, an author's HTML included", async () => {
  const rehypePlugins = [[rehypeExternalLinks, { rel: ['external'] }]]
  const page = await html(
    lesson('[a](https://a.org) <a href="https://b.org">b</a> $x$', cell('x')),
    [[drawn('f', { alt: 'x' }), printed('\n1')]],
    { rehypePlugins },
  )
  expect(page.match(/rel="external"/g)).toHaveLength(2)
  for (const kept of ['<math><mi>x</mi></math>', '<svg viewBox="0 0 1 1"', 'data-cell="0"', '<samp>\n1</samp>'])
    expect(page).toContain(kept)
})

test('a plugin may add a kind of block', async () => {
  const aside = () => (tree) =>
    walk(tree, (node) => {
      if (node.name === 'aside') node.data = { hName: 'aside' }
    })
  expect(await html(':::aside\na\n:::', [], { remarkPlugins: [aside] })).toBe('<aside><p>a</p></aside>')
})

test.each(['remarkPlugins', 'rehypePlugins'])('a failure in %s is a diagnostic', async (setting) => {
  const failing = () => () => {
    throw new Error('No room.')
  }
  expect((await render('a', [], { [setting]: [failing] })).faults).toEqual([
    expect.stringContaining(`A plugin failed on this lesson: No room. Check \`${setting}\` in the config.`),
  ])
})

const eachElement = (visit) => () => (tree, file) => walk(tree, (node) => node.type !== 'element' || visit(node, file))

test("a plugin reads a fence's meta, and the code is still coloured", async () => {
  const titled = eachElement((node) => {
    if (node.tagName === 'code') node.properties.title = node.data.meta
  })
  const page = await html(lesson('```js a=1\nlet a\n```', '```ts b="2 3"\nlet b\n```'), [], { rehypePlugins: [titled] })
  expect(page).toContain('<code class="language-js" title="a=1"><span class="kw">let</span> a</code>')
  expect(page).toContain('<code class="language-ts" title="b=&quot;2 3&quot;"><span class="kw">let</span> b</code>')
})

test('remark and rehype plugins share one file, which knows the project', async () => {
  const seen = []
  const note = () => (_, file) => {
    file.data.count = (file.data.count ?? 0) + 1
    seen.push([file.cwd, file.path, String(file), file.data.count])
  }
  const text = '---\ntitle: T\n---\na'
  await html(text, [], { root: '/course', remarkPlugins: [note], rehypePlugins: [note] })
  expect(seen).toEqual([1, 2].map((count) => ['/course', 'lessons/a.md', text, count]))
})

test.each(['remarkPlugins', 'rehypePlugins'])(
  'what %s say reaches the author once, with its place',
  async (setting) => {
    const linter = (end) => () => (tree, file) => {
      file.message('Too long.', tree.children.at(-1), 'lint:length')
      if (end) file.fail('No good.', tree.children.at(-1))
    }
    const idle = { remarkPlugins: [() => {}], rehypePlugins: [() => {}] }
    const said = expect.stringContaining(`3:1 Too long. This comes from \`lint:length\` in \`${setting}\`.`)
    expect((await render('a\n\nb', [], { ...idle, [setting]: [linter(false)] })).faults).toEqual([said])
    expect((await render('a\n\nb', [], { ...idle, [setting]: [linter(true)] })).faults).toEqual([
      said,
      expect.stringContaining('3:1 No good.'),
    ])
  },
)

test('search and the contents have what plugins leave on the page, without the answers', async () => {
  const dropLists = () => (tree) => {
    tree.children = tree.children.filter(({ tagName }) => tagName !== 'ul' && tagName !== 'h3')
  }
  const text = lesson('## Kept', 'Shown <b>in</b>side', '- Dropped', '### Gone', ':::hint\nCovered\n:::', cell('1'))
  const { sections, headings } = await render(text, [[drawn('f', { alt: 'Drawn' })]], { rehypePlugins: [dropLists] })
  expect(headings.map(({ id }) => id)).toEqual(['kept'])
  expect(sections).toEqual([{ id: 'kept', heading: 'Kept', text: 'Shown inside 1 Drawn' }])
})

test('a plugin that strips attributes is named, and puts no hint into search', async () => {
  const strip = eachElement((node) => {
    node.properties = {}
  })
  const { sections, faults } = await render(lesson(':::hint\nCovered\n:::', cell('1')), [], { rehypePlugins: [strip] })
  expect(JSON.stringify(sections)).not.toContain('Covered')
  expect(faults).toEqual([expect.stringContaining('If it is a sanitiser')])
})

test.each([
  [':::note{.big}\na\n:::', '`:::note` takes no attributes.'],
  [':::widget{.big}\na\n:::', '`:::widget` is not a kind of block.'],
  [':::aside{.big\na\n:::', 'A block opens with its name'],
  ['::youtube[x]{a=1}', '`::youtube` is not known.'],
])('%j is refused when no plugin claims it', async (text, message) => {
  expect((await render(text, [], { remarkPlugins: [() => {}] })).faults).toContainEqual(
    expect.stringContaining(message),
  )
})

test('a formula is still checked when no plugin sets it', async () => {
  const { faults } = await render('$\\nope$', [], { rehypePlugins: [() => {}] })
  expect(faults).toEqual([expect.stringContaining('not valid TeX')])
})
