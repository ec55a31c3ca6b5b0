import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatRecorded, formatValue } from '../../../build/executor/kit/format.ts'
import { mistakeOf } from '../../support/mistake.ts'
import { vectors } from './vectors.ts'

test.each(vectors('format.jsonl'))("the %s %s gets Python's text", (type, raw, cases) => {
  expect(cases.map(([spec]) => [spec, formatRecorded({ type, raw }, spec)])).toEqual(cases)
})

test.each([
  [0.1 + 0.2, undefined, '0.3'],
  [1000.1 + 0.2, ',', '1,000.3'],
  [2 / 3, '', '0.666666666667'],
  [0.9999999999999999, undefined, '1'],
  [1e-7, undefined, '1e-07'],
  [-0, undefined, '0'],
  [-0.0004, '+.1%', '+0.0%'],
  [1e21, undefined, '1000000000000000000000'],
  [6.022e23, ',', '602,200,000,000,000,000,000,000'],
  [2 ** 64, undefined, '18446744073709551616'],
  [-(10n ** 25n), undefined, '-10000000000000000000000000'],
  [true, undefined, 'true'],
  [false, '>6', ' false'],
])('%s with %s is %s', (value, spec, text) => {
  expect(formatValue(value, spec)).toBe(text)
})

test('a recorded value keeps its own format unless another is asked for', () => {
  const recorded = { key: 'a', type: 'number', raw: '0.942', spec: '.1%', text: '94.2%' }
  expect([formatRecorded(recorded), formatRecorded(recorded, '.2f')]).toEqual(['94.2%', '0.94'])
})

test.each([
  [1, '%.2f', '"%.2f" is not a format. Write ".2f".'],
  [1, '{:.1%}', 'Write ".1%".'],
  [1, '.2f,', 'Write ",.2f".'],
  [1, '$,.2f', "Use one of Python's formats"],
  [1, 2, 'A format must be a string'],
  [1, '.2d', 'Write ".2f" for decimals'],
  [1, ',x', 'Group it with "_".'],
  [1, '.99999999f', 'more than 1000 characters'],
  [2.5, ',d', 'The format ",d" is for whole numbers, but the value is 2.5. Use ",.0f" to round it.'],
  ['0.94', '.1%', 'The format ".1%" is for numbers, but the value is the string "0.94".'],
  ['0.94', '.2', 'is for numbers'],
  [true, 'd', 'the value is true'],
  [1, 's', 'is for strings'],
  [10n ** 400n, '.2e', 'too large'],
])('%s with %s is refused', (value, spec, message) => {
  expect(mistakeOf(() => formatValue(value, spec))).toContain(message)
})

test('seventeen digits give any number back, and grouping only adds commas', () => {
  const property = fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (number) => {
    expect(Number(formatValue(number, '.17g'))).toBe(number + 0)
    expect(formatValue(number, ',.2f').replaceAll(',', '')).toBe(formatValue(number, '.2f'))
    expect(formatValue(number, '.2f')).not.toBe('-0.00')
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
