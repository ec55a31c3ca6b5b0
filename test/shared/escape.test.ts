import fc from 'fast-check'
import { toString as textOf } from 'mdast-util-to-string'
import { parseFragment } from 'parse5'
import remarkParse from 'remark-parse'
import { unified } from 'unified'
import { expect, test } from 'vitest'
import { escapeGithubMarkdown, escapeHtml, escapeMarkdown, escapeXml } from '../../build/shared/escape.ts'

const pieces = [...'&<>"\\`*_[]()~$#|{}@-+:=.!a1é ', '&amp;', '<b>', 'fig-', 'www.', '://']
const line = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((chosen) => chosen.join(''))
const seeded = { seed: 1, numRuns: 300 }

test.each([escapeHtml, escapeXml])('%o keeps text as it is, in an element and in an attribute', (escaped) => {
  const property = fc.property(line, line, (first, second) => {
    const text = `${first}\n\t${second}`
    const [element] = parseFragment(`<b title="${escaped(text)}">${escaped(text)}</b>`).childNodes
    expect([element.attrs[0].value, ...element.childNodes.map(({ value }) => value)]).toEqual([text, text])
  })
  fc.assert(property, seeded)
})

test('XML is written on one line, without the characters that it forbids', () => {
  expect(escapeXml('a\r\n\0\ud800😀')).toBe('a&#13;&#10;\ufffd\ufffd😀')
})

test.each([
  [escapeMarkdown, ''],
  [escapeGithubMarkdown, 'See '],
])('%o gives Markdown that is only text', (escaped, before) => {
  const property = fc.property(line, (typed) => {
    const text = `${typed.trim()}.`
    const [paragraph] = unified()
      .use(remarkParse)
      .parse(before + escaped(text)).children
    expect([paragraph.type, ...paragraph.children.map(({ type }) => type)]).toEqual(['paragraph', 'text'])
    expect(textOf(paragraph).replaceAll('\u200b', '')).toBe(before + text)
  })
  fc.assert(property, seeded)
})
