import { expect, test } from 'vitest'
import { fileUrl, lessonId } from '../../build/lesson/paths.ts'
import { render } from './render.ts'

const inCourse = (text) => render(text, [], { file: 'lessons/c/a.md' })

test.each([
  ['b.md#part', 'b.html#part', { page: 'c/b', anchor: 'part' }],
  ['../B.MD#%E0%A4%95', '../B.html#%E0%A4%95', { page: 'B', anchor: 'क' }],
  ['<c%23 é.md>', 'c%23%20%C3%A9.html', { page: 'c/c# é' }],
  ['b.html?x', 'b.html?x', { page: 'c/b', fallback: { source: 'lessons/c/b.html' } }],
  ['../d/', '../d/index.html', { page: 'd/index' }],
  ['.', 'index.html', { page: 'c/index' }],
  ['/', '../index.html', { page: 'index' }],
  ['/d/b.md', '../d/b.html', { page: 'd/b' }],
  ['/lessons/b.md', '../b.html', { page: 'b' }],
])('%s leads to a page', async (typed, href, link) => {
  const page = await inCourse(`[a](${typed})`)
  expect(page.html).toBe(`<p><a href="${href}">a</a></p>`)
  expect([page.summary.links, page.assets]).toMatchObject([[{ ...link, place: { line: 1, column: 1 } }], []])
})

test.each([
  ['![](img/50%.png)', 'src="img/50%25.png"', 'lessons/c/img/50%.png', 'c/img/50%.png'],
  ['![][r]\n\n[r]: img\\a.png', 'src="img/a.png"', 'lessons/c/img/a.png', 'c/img/a.png'],
  ['[a](../../data/x.csv)', 'href="../files/data/x.csv"', 'data/x.csv', 'files/data/x.csv'],
  ['<video poster=/a.png></video>', 'poster="../a.png"', 'lessons/a.png', 'a.png'],
  [
    "<img srcset='a&amp;b.png 2x, https://a.org/c.png 3x'>",
    'srcset="a%26b.png 2x, https://a.org/c.png 3x"',
    'lessons/c/a&b.png',
    'c/a&b.png',
  ],
  ['<p style="background: url(/a.png)">', 'url(&quot;../a.png&quot;)', 'lessons/a.png', 'a.png'],
  ['<iframe src="demo.html"></iframe>', 'src="demo.html"', 'lessons/c/demo.html', 'c/demo.html'],
])('%j uses a file', async (text, attribute, source, path) => {
  const page = await inCourse(text)
  expect(page.html).toContain(attribute)
  expect([page.assets, page.summary.links]).toMatchObject([[{ source, path }], []])
})

test('other sites and code are left alone', async () => {
  const page = await inCourse(
    '[a](https://a.org/b.md) [b](//a.org) [c](mailto:a@a.org) `[d](e.md)` <!-- <img src="f.png"> -->',
  )
  expect([page.assets, page.summary.links]).toEqual([[], []])
})

test('an anchor on the same page is checked', async () => {
  expect((await inCourse('## Results\n\n[a](#results) [b](#) <a href="#reslts">c</a>')).faults).toEqual([
    '3:25 This page has no anchor `#reslts`. Did you mean `#results`?',
  ])
})

test('ids and URLs', () => {
  expect(lessonId('lessons/c/Cafe\u0301.MD')).toBe('c/Café')
  expect(fileUrl('a/b/c', 'a/d/e:f.svg')).toBe('../d/e%3Af.svg')
  expect(fileUrl('a/b', 'a')).toBe('../a')
})

test('a name without an extension is a file or a folder, whichever the project has', async () => {
  const isFile = (source) => source === 'lessons/LICENSE' || source === 'lessons/notes.1'
  const page = await render('[a](LICENSE) [b](spam) [c](unit-1.2) [d](notes.1)', [], { isFile })
  expect(page.html.match(/(?<=href=")[^"]*/g)).toEqual(['LICENSE', 'spam/index.html', 'unit-1.2/index.html', 'notes.1'])
  expect(page.assets.map(({ path }) => path)).toEqual(['LICENSE', 'notes.1'])
})
