import fc from 'fast-check'
import { expect, test } from 'vitest'
import { splitSentences } from '../../build/shared/sentences.ts'

const word = fc.constantFrom('It', 'is', 'e.g.', 'Dr.', 'pH', 'number', '.', '!', '।', ' ', ' ', '\n', '\u2029', '😀')
const piece = fc.oneof({ arbitrary: word, weight: 5 }, fc.record({ atom: fc.nat(9) }))
const pieces = fc.array(piece, { maxLength: 30, size: 'max' })
const shown = (list) => list.map((each) => (typeof each === 'string' ? each : `<${each.atom}>`)).join('')

test('splitting loses nothing, and keeps the order', () => {
  const property = fc.property(pieces, (list) => {
    expect(splitSentences(list, 'en').map(shown).join('')).toBe(shown(list))
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('sentences do not depend on how the text is divided, as by markup', () => {
  const property = fc.property(pieces, (list) => {
    const characters = list.flatMap((each) => (typeof each === 'string' ? [...each] : each))
    expect(splitSentences(characters, 'en').map(shown)).toEqual(splitSentences(list, 'en').map(shown))
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('an atom can start a sentence, and a line break or an abbreviation ends none', () => {
  const list = ['Dr. Rao has\n', { atom: 1 }, '. ', { atom: 2 }, ' is next.']
  expect(splitSentences(list, 'en').map(shown)).toEqual(['Dr. Rao has\n<1>. ', '<2> is next.'])
})
