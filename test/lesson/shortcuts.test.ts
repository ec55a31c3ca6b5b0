import { createRequire } from 'node:module'
import fc from 'fast-check'
import { gfmAutolinkLiteralFromMarkdown } from 'mdast-util-gfm-autolink-literal'
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table'
import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal'
import { gfmTable } from 'micromark-extension-gfm-table'
import { expect, test } from 'vitest'
import { processorFor } from '../../build/lesson/syntax/processor.ts'

// Vitest patches what is imported, but not what is required.
const require = createRequire(import.meta.url)
const { fromMarkdown } = require('mdast-util-from-markdown')

const everywhere = {
  extensions: [gfmAutolinkLiteral(), gfmTable()],
  mdastExtensions: [gfmAutolinkLiteralFromMarkdown(), gfmTableFromMarkdown()],
}

const prefix = fc.constantFrom('', '', '', '', '> ', '>', '- ', '  ', '    ', '\t', '1. ', '# ', '> - ')
const word = fc.constantFrom(
  ...[
    'a',
    'we',
    ' ',
    ' ',
    '\t',
    '|',
    '|',
    '*',
    '_',
    '`',
    '[',
    ']',
    '(',
    ')',
    '<',
    '>',
    '\\',
    '.',
    '-',
    '+',
    'é😀',
    '\0',
  ],
  ...['www.a.org', 'WWW.b.c/d', 'https://a.org/x_y', 'HTTP://b.c', 'a.b@c.org', 'mailto:', '@', '](https://a.org)'],
)
const line = fc.oneof(
  fc.array(word, { maxLength: 6 }).map((words) => words.join('')),
  fc.constantFrom(
    '',
    'a | b',
    '| a | b |',
    '-|-',
    '| - | :-: |',
    ':-',
    '|-',
    '---',
    '===',
    '[a]: b',
    '"c"',
    '<div>',
    '2. a',
    ' ',
    '```',
  ),
)

test('the library to compare with is unpatched', () => {
  const fields = []
  function tokenize(_effects, _ok, nok) {
    fields.push(...Object.keys(this))
    return nok
  }
  fromMarkdown('@', { extensions: [{ text: { ['@'.charCodeAt(0)]: { tokenize } } }] })
  expect(fields).toContain('events')
  expect(fields).not.toContain('_gfmTableDynamicInterruptHack')
})

test('the parser, patched and confined as it is compiled, gives the trees that the library alone gives', async () => {
  const found = new Set()
  const lines = fc.array(fc.tuple(fc.option(prefix, { freq: 2 }), line), { maxLength: 10, size: 'max' })
  const property = fc.asyncProperty(prefix, lines, async (usual, given) => {
    const source = given.map(([own, text]) => (own ?? usual) + text).join('\n')
    const expected = fromMarkdown(source, everywhere)
    for (const [kind] of JSON.stringify(expected).matchAll(/tableRow|mailto|http/g)) found.add(kind)
    expect((await processorFor(source, [])).parse(source)).toEqual(expected)
  })
  await fc.assert(property, { numRuns: 1500, seed: 1 })
  expect(found.size).toBe(3)
})
