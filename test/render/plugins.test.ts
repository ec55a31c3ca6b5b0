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
