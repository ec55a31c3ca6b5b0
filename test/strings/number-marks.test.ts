import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { formatValue } from '../../build/executor/kit/format.ts'
import { makeTable } from '../../build/executor/kit/table.ts'
import * as Plot from '../../build/figure/plot/namespace.ts'
import { localOutput } from '../../build/join/local-results.ts'
import { marksOf, withMarks, withoutMarks } from '../../build/shared/number-marks.ts'
import { readNumber } from '../../build/shared/read-number.ts'
import { draw, svg, textsOf } from '../figure/support.ts'

const german = marksOf('de')

describe('marks', () => {
  test.each([
    ['en', '1,234,567.8'],
    ['de', '1.234.567,8'],
    ['de-CH', "1'234'567.8"],
    ['fr', '1\u202f234\u202f567,8'],
    ['hi', '12,34,567.8'],
    ['en-IN', '12,34,567.8'],
    ['es-419', '1,234,567.8'],
    ['es_MX', '1,234,567.8'],
    ['pt-BR', '1.234.567,8'],
    ['sr-Latn-RS', '1.234.567,8'],
    ['de-Latn-AT', '1\u00a0234\u00a0567,8'],
    ['de-1996', '1.234.567,8'],
    ['ar', '1,234,567.8'],
    ['zh-yue', '1,234,567.8'],
  ])('%s writes %s', (lang, text) => {
    expect(withMarks('1,234,567.8', marksOf(lang))).toBe(text)
  })

  test.each([
    [2024, '', '2024'],
    [1234.5, '.1f', '1234,5'],
    [-0.0725, '+.1%', '-7,2%'],
    [3.1e-12, '.1e', '3,1e-12'],
    [1234.5, '_.1f', '1_234,5'],
    [12, '.<5d', '12...'],
  ])('%d in the format "%s" is %s in German', (value, spec, text) => {
    expect(withMarks(formatValue(value, spec), german)).toBe(text)
  })

  test.runIf(process.versions.cldr?.startsWith('48.'))('the table agrees with CLDR 48', () => {
    const letters = [...'abcdefghijklmnopqrstuvwxyz']
    const pairs = letters.flatMap((first) => letters.map((second) => first + second))
    const regional = ['ar', 'de', 'en', 'es', 'fr', 'pt'].flatMap((lang) => pairs.map((region) => `${lang}-${region}`))
    const isCurrent = (tag) => Intl.getCanonicalLocales(tag)[0].toLowerCase() === tag
    // Releases of Node that report the same version disagree about Swiss French.
    const known = [...pairs, ...regional].filter((tag) => isCurrent(tag) && tag !== 'fr-ch')
    const tags = Intl.NumberFormat.supportedLocalesOf(known)
    const fromIntl = (tag) => new Intl.NumberFormat(tag, { numberingSystem: 'latn' }).format(1234567.8)
    // Kashmiri's mark is for its own script.
    expect(tags.filter((tag) => withMarks('1,234,567.8', marksOf(tag)) !== fromIntl(tag))).toEqual(['ks'])
  })

  test('a number that is shown reads back as itself, and its marks come off again', () => {
    const langs = fc.constantFrom('en', 'de', 'fr', 'ru', 'hi', 'de-CH', 'xh')
    const specs = fc.constantFrom(',.3f', '.3f', ',.0f', ',.2f', '.3e', ',')
    const numbers = fc.integer({ min: -1e12, max: 1e12 }).chain((n) => fc.constantFrom(n, n / 1e3, (n % 1e4) / 1e3))
    const holds = (lang, spec, value) => {
      const [marks, english] = [marksOf(lang), formatValue(value, spec)]
      const shown = withMarks(english, marks)
      expect(withoutMarks(shown, marks)).toBe(english)
      expect(readNumber(shown, marks)).toBe(Number(english.replaceAll(',', '')))
    }
    fc.assert(fc.property(langs, specs, numbers, holds), { seed: 16, numRuns: 2000 })
  })

  test.each([
    ['de', '1.500', 1500],
    ['de', '1,500', 1.5],
    ['de', '1.5', 1.5],
    ['de', '0.125', 0.125],
    ['fr', '1 500,5', 1500.5],
    ['fr', '1.500', 1.5],
    ['en', '1,500', 1500],
    ['en', '1,5', 1.5],
    ['hi', '१,२३,४५६.५', 123456.5],
  ])('a reader of %s who types %s means %d', (lang, typed, value) => {
    expect(readNumber(typed, marksOf(lang))).toBe(value)
  })
})

test("a table's numbers take the marks, and its strings and dates do not", () => {
  const rows = [
    { mass: 1234.5, version: '1.2', mixed: 0.5, list: [1.5, 2], day: new Date('2024-03-05T10:30:00.250Z') },
    { mass: null, version: '1,000', mixed: '0.5', list: ['1.5', 2.5] },
  ]
  expect(localOutput(makeTable(rows, { format: { mass: ',.1f' } }), german).rows).toEqual([
    ['1.234,5', '1.2', '0,5', '1,5; 2', '2024-03-05 10:30:00.250'],
    ['', '1,000', '0.5', '1.5, 2.5', ''],
  ])
})

describe('in a German figure', () => {
  const rows = [
    { x: 0.5, y: 12000, version: '1.10' },
    { x: 1.5, y: 15000, version: '2.25' },
  ]
  const textsIn = (source) => textsOf(localOutput({ kind: 'figure', ...draw(source) }, german).svg)
  const dots = (options, ...marks) => ({ ...options, marks: [Plot.dot(rows, { x: 'x', y: 'y' }), ...marks] })
  const ticks = [0.5, 1.5]
  const coloured = (color) => ({ color: { legend: true, ...color }, marks: [Plot.dot(rows, { fill: 'x' })] })

  test.each([
    ['default ticks', dots(), ['1,0', '12.000']],
    ['a format string', dots({ x: { ticks, tickFormat: '.2f' }, y: { tickFormat: '~s' } }), ['0,50', '12,5k']],
    ['a function that gives numbers', dots({ x: { ticks, tickFormat: (x) => x / 2 } }), ['0,25']],
    ["a function's strings", dots({ x: { ticks, tickFormat: (x) => `v${x}` } }), ['v0.5', '12.000']],
    ["a function's own marks", dots({ y: { tickFormat: (y) => y.toLocaleString('de') } }), ['12.000']],
    ['an axis mark', dots({}, Plot.axisX({ ticks })), ['0,5']],
    ["an axis mark's function", dots({}, Plot.axisX({ ticks, tickFormat: (x) => x.toFixed(2) })), ['0.50']],
    ["an axis mark's texts", dots({}, Plot.axisX(ticks, { text: ['1.10', '2.25'] })), ['1.10']],
    ['bands and facets', { marks: [Plot.barY(rows, { x: 'version', y: 'y', fx: 'x' })] }, ['1.10', '0,5']],
    ['numbers as labels', { marks: [Plot.text(rows, { x: 'x', text: 'y' })] }, ['12.000']],
    [
      'strings as labels',
      { title: 'Release 1.5', marks: [Plot.text(rows, { x: 'x', text: 'version' })] },
      ['1.10', 'Release 1.5'],
    ],
    ['a ramp', coloured(), ['1,0']],
    ["a ramp's function", coloured({ tickFormat: (x) => x.toFixed(2) }), ['1.00']],
    ['swatches', coloured({ type: 'categorical' }), ['0,5']],
    ['an SVG', svg('<title>2.5</title><text>1.5</text><text data-number="">3.5</text>'), ['1.5', '3,5']],
  ])('%s', (_name, source, texts) => {
    expect(textsIn(source)).toEqual(expect.arrayContaining(texts))
  })
})
