import fc from 'fast-check'
import { expect, test } from 'vitest'
import { jsonImportError, parseJson } from '../../../build/executor/kit/json.ts'
import { mistakeOf } from '../../support/mistake.ts'

test.each([
  ['{\r\n  "a": 1,\r\n}', 'a.json is not valid JSON at line 3, column 1: a comma comes just before this }.'],
  ["{'a': 1}", "column 2: this text is in ' quotes."],
  ['{a: 1}', 'column 2: "a" cannot stand here. Put keys and text in double quotes'],
  ['[1, NaN]', 'column 5: JSON has no NaN. Write null'],
  ['[True]', 'Write true.'],
  ['// note\n1', 'JSON has no comments.'],
  ['["a\n"]', 'this string is not closed on its line.'],
  ['"C:\\data"', 'a backslash that starts no escape.'],
  ['"a\tb"', 'a tab or another control character.'],
  ['[1\n 2]', 'line 2, column 2: a comma is missing before 2.'],
  ['{"a" 1}', 'a colon is missing before 1.'],
  ['{}\n{}', 'line 2, column 1: more follows the first value.'],
  ['{"a": [1', 'the file ends too early.'],
  [' \n', 'a.json is empty.'],
])('%j is refused', (text, message) => {
  expect(mistakeOf(() => parseJson(text, 'a.json'))).toContain(message)
})

test('long integers keep their digits', () => {
  const text =
    '{"ids": [-9007199254740993, 9007199254740991], "a": " 12345678901234567890", "round": 21000000000000000}'
  expect(parseJson(text, 'a.json')).toEqual({
    ids: [-9007199254740993n, 9007199254740991],
    a: ' 12345678901234567890',
    round: 2.1e16,
  })
  expect(parseJson('12345678901234567890', 'a.json')).toBe(12345678901234567890n)
  expect(parseJson('{"a": {"b": 12345678901234567890}, "a": null}', 'a.json')).toEqual({ a: null })
})

test('every damaged file that JSON.parse refuses gets a message of ours', () => {
  const property = fc.property(
    fc.json(),
    fc.nat(),
    fc.constantFrom('', ...'"\\,:[]{}0.-e/\u00a0\f\u2028'),
    (json, at, typed) => {
      const text = json.slice(0, at % json.length) + typed + json.slice((at % json.length) + 1)
      try {
        JSON.parse(text)
      } catch {
        expect(mistakeOf(() => parseJson(text, 'a.json'))).toMatch(/^a\.json is/)
      }
    },
  )
  fc.assert(property, { seed: 1, numRuns: 2000 })
})

test('JSON cannot be imported if that would change an integer', () => {
  expect(jsonImportError('{ "id": "9007199254740993", "round": 21000000000000000 }', 'a.json')).toBeUndefined()
  expect(jsonImportError('[1,\n9007199254740993]', 'a.json').message).toBe(
    'Line 2 of a.json has the integer 9007199254740993, which `import` would change to 9007199254740992.',
  )
})
