import fc from 'fast-check'
import { expect, test } from 'vitest'
import { highlight } from '../../build/render/highlight/highlighter.ts'
import { scriptGrammar } from '../../build/render/highlight/script-grammar.ts'
import { escapeHtml } from '../../build/shared/escape.ts'

const coloured = (code) => highlight(code, scriptGrammar(false))
const brief = (code) => coloured(code).replace(/<span class="(\w+)">(.*?)<\/span>/g, '$1‹$2›')

test.each([
  ["const n: number = f(1, 'a') // one", "kw‹const› n: typ‹number› = fn‹f›(num‹1›, str‹'a'›) com‹// one›"],
  ['type Row = { type: string; default?: null }', 'kw‹type› typ‹Row› = { type: typ‹string›; default?: num‹null› }'],
  ['for (const set of rows) set.delete(from)', 'kw‹for› (kw‹const› set kw‹of› rows) set.fn‹delete›(from)'],
  ['Math.max(new Map(), SIZE, list.length)', 'Math.fn‹max›(kw‹new› typ‹Map›(), SIZE, list.length)'],
  ['xs[0]! / 2 + ys[0]! / 3', 'xs[num‹0›]! / num‹2› + ys[num‹0›]! / num‹3›'],
  ['`a ${b + 1} c!`.split(/x/)', 'str‹`a ›${b + num‹1›}str‹ c!`›.fn‹split›(str‹/x/›)'],
])('%s', (code, expected) => {
  expect(brief(code)).toBe(expected)
})

test('any text comes through whole, escaped, and with no span across lines', () => {
  const piece = fc.constantFrom(...'` ${ } / /* */ // \' " < > & ! a B ( 1 \\ const'.split(' '), ' ', '\n')
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const html = coloured(pieces.join(''))
      expect(html.replace(/<span class="\w+">([^<\n]*)<\/span>/g, '$1')).toBe(escapeHtml(pieces.join('')))
    }),
    { seed: 4, numRuns: 500 },
  )
})
