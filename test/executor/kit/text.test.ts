import { expect, test } from 'vitest'
import { decodeText } from '../../../build/executor/kit/text.ts'
import { mistakeOf } from '../../support/mistake.ts'

test('UTF-8 is read without its byte order mark', () => {
  expect(decodeText(Buffer.from('\ufeffZoë आशा'), 'a.csv')).toBe('Zoë आशा')
})

test.each([
  ['Zoë', 'latin1'],
  ['\ufeffZoe', 'utf16le'],
  ['Zoe', 'utf16le'],
])('%j in %s is refused', (text, encoding) => {
  expect(mistakeOf(() => decodeText(Buffer.from(text, encoding), 'a.csv'))).toContain('a.csv is not UTF-8 text.')
})

test('advice about spreadsheets is not given for a lesson', () => {
  expect(mistakeOf(() => decodeText(Buffer.from('ë', 'latin1'), 'a.md'))).toMatch(/Save it again as UTF-8\.$/)
})

test('a named encoding is used, and a wrong or unknown one is refused', () => {
  const bytes = Buffer.from([0x80, 0x93, 0xf6])
  for (const encoding of ['windows-1252', 'latin1']) expect(decodeText(bytes, 'a.csv', { encoding })).toBe('€“ö')
  expect(decodeText(Buffer.from('\ufeffZoë', 'utf16le'), 'a.csv', { encoding: 'utf-16' })).toBe('Zoë')
  expect(mistakeOf(() => decodeText(bytes, 'a.csv', {}))).toContain("{ encoding: 'windows-1252' }")
  expect(mistakeOf(() => decodeText(bytes, 'a.csv', { encoding: 'utf-16' }))).toContain('a.csv is not utf-16 text.')
  expect(mistakeOf(() => decodeText(bytes, 'a.csv', { encoding: 'ansi' }))).toContain('There is no encoding "ansi".')
})
