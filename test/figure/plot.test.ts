import * as Library from '@observablehq/plot'
import { afterEach, expect, test, vi } from 'vitest'
import { Plot } from '../../build/figure/drawing.ts'
import { standaloneSvg } from '../../build/figure/output.ts'
import { palette } from '../../build/figure/palette.ts'
import { contrast } from '../../build/figure/svg/colours.ts'
import { mistakeOf } from '../support/mistake.ts'
import { gallery } from './gallery.ts'
import { draw, textsOf } from './support.ts'

const rows = [1, 2, 3].flatMap((x) => ['a', 'b'].map((kind) => ({ x, score: x * 2, kind })))

afterEach(() => vi.restoreAllMocks())

test('has all of Plot', () => {
  expect(Object.keys(Plot).sort()).toEqual(Object.keys(Library).sort())
})

test.each(Object.keys(gallery))('%s is drawn the same each time, with no warning, clock or chance', (name) => {
  const spies = [vi.spyOn(Math, 'random'), vi.spyOn(Date, 'now'), vi.spyOn(console, 'warn')]
  const [first, second] = [draw(gallery[name]()), draw(gallery[name]())]
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual([0, 0, 0])
  expect(first).toEqual(second)
  expect(first.warnings).toEqual([])
  expect(first.svg).not.toMatch(/NaN|undefined|class=/)
})

test("Plot's counters do not show in the element", () => {
  const markup = () => Plot.lineY([1, 2], { marker: 'arrow', clip: true }).plot().outerHTML
  expect(markup()).toBe(markup())
})

test('a plot has its scales and legends', () => {
  const plot = Plot.dot(rows, { x: 'x', fill: 'kind' }).plot({ width: 300, marginLeft: 50, inset: 0 })
  expect(plot.scale('x').apply(1)).toBe(50)
  expect(plot.scale('color').apply('b')).toBe('var(--series-2)')
  expect(textsOf(draw(plot.legend('color')).svg)).toEqual(['a', 'b'])
  expect(Plot.scale({ color: { domain: ['a', 'b'] } }).apply('b')).toBe('var(--series-2)')
})

test('an accessor runs once a row, and a mark can be drawn again', () => {
  const y = vi.fn((d) => d.score)
  const mark = Plot.barY(rows, { x: 'x', y })
  const first = draw(mark)
  expect(y).toHaveBeenCalledTimes(rows.length)
  expect(draw([mark])).toEqual(first)
})

test.each([
  () => Plot.dot(rows, { x: 'x', y: 'scroe' }),
  () => Plot.barY(rows, { x: 'x', y: { value: 'scroe' } }),
  () => Plot.line(rows, { x: 'x', y: 'x', stroke: 'scroe' }),
  () => Plot.rectY(rows, Plot.binX({ y: 'count' }, { x: 'scroe' })),
  () => Plot.barY(rows, Plot.stackY(Plot.groupX({ y: 'sum' }, { x: 'x', y: 'scroe' }))),
  () => Plot.dot(rows, Plot.sort('scroe', { x: 'x' })),
  () => Plot.auto(rows, { x: 'scroe' }),
  () => new Plot.Dot(rows, { x: 'scroe' }),
  () => ({ facet: { data: rows, x: 'scroe' }, marks: [] }),
])('a mistyped column is an error (%#)', (source) => {
  expect(mistakeOf(() => draw(source()))).toMatch(/names the column "scroe", which .* Did you mean "score"\?/)
})

test('columns may be sparse, computed or those of features', () => {
  const renamed = (data, facets) => ({ data: data.map((d) => ({ made: d.x })), facets })
  const feature = { type: 'Feature', properties: { n: 1 }, geometry: { type: 'Point', coordinates: [0, 0] } }
  const marks = [
    Plot.dot([{}, { x: 1 }], { x: 'x', fill: 'red', symbol: 'star' }),
    Plot.dot(rows, { x: 'made', transform: renamed }),
    Plot.dot(rows, Plot.transform({ x: 'made' }, renamed)),
    Plot.geo([feature], { fill: 'n' }),
  ]
  expect(draw({ marks }).svg.match(/<circle/g)).toHaveLength(12)
})

test('a constant text is explained', () => {
  expect(mistakeOf(() => Plot.text([[1, 2]], { text: 'Peak' }))).toContain('write `text: () => "Peak"`')
})

test("Plot's warnings become ours, each time, and leave no sign", () => {
  const spy = vi.spyOn(console, 'warn')
  const sources = [
    () => Plot.plot({ marks: [Plot.dotX(['1', '2'])] }),
    () => Plot.lineY([1, 2, 3], Plot.windowY({ k: 2, shift: 'leading' })),
  ]
  for (const source of [...sources, ...sources]) {
    source()
    const { svg, warnings } = draw(source())
    expect(warnings).toEqual([expect.stringMatching(/^Plot warns: (?:some data .* numbers|the shift option)/)])
    expect(svg).not.toContain('\u26a0')
  }
  expect(spy).not.toHaveBeenCalled()
})

test('series past the eighth are distinct and visible, with a warning', () => {
  const { svg, warnings } = draw(Plot.dotX([...Array(30).keys()], { fill: (i) => `s${i}` }))
  const fills = [...svg.matchAll(/<circle.* fill="(.*?)"/g)].map((match) => match[1])
  expect(new Set(fills).size).toBe(30)
  for (const fill of fills.filter((colour) => colour.startsWith('#'))) {
    for (const colours of Object.values(palette)) expect(contrast(fill, colours['--paper'])).toBeGreaterThan(3)
  }
  expect(warnings).toEqual(['This figure has 30 series, and only 8 colours are easy to tell apart.'])
})

test('a legend shows the dashes of its lines', () => {
  expect(draw(gallery.dashes()).svg).toMatch(/d="M1,0h26".*stroke-dasharray="6 5".*\n<text[^>]*>adapting spammer/)
})

test('a legend is left out where it was declined, or where an axis says the same', () => {
  const count = (source) => textsOf(draw(source).svg).filter((text) => text === 'a').length
  expect(count({ color: { legend: false }, marks: [Plot.dot(rows, { x: 'x', fill: 'kind' })] })).toBe(0)
  expect(count(Plot.barY(rows, { x: 'kind', y: 'x', fill: 'kind' }))).toBe(1)
})

test('crowded bands are thinned to round numbers, and whole numbers get whole ticks', () => {
  expect(textsOf(draw(gallery.bars()).svg)).toEqual(expect.arrayContaining(['10', '15', '35']))
  expect(textsOf(draw(gallery.bars()).svg)).not.toContain('11')
  expect(textsOf(draw(Plot.lineY([1, 3, 2])).svg)).toEqual(['1', '2', '3', '0', '1', '2'])
})

test('a ramp is resolved for each theme', () => {
  const figure = draw(gallery.heat())
  for (const theme of ['light', 'dark']) {
    expect(standaloneSvg(figure, theme, 'Heat')).toContain(`offset="1" stop-color="${palette[theme]['--series-1']}"`)
  }
})

test('a style may be a string, and a tip is harmless', () => {
  const marks = [Plot.dot(rows, { x: 'x', title: 'kind', tip: true }), Plot.tip(rows, Plot.pointer({ x: 'x' }))]
  const { svg, warnings } = draw({ style: 'font-size: 20px; background: white', marks })
  expect(svg).toContain('style="font-size:20px"')
  expect(svg).toMatch(/^.*\n<rect .*fill="var\(--paper\)"/)
  expect(svg).toContain('<title>a</title>')
  expect(warnings).toEqual([])
})

test('one value is written plainly, and none at all draws no legend', () => {
  expect(textsOf(draw(Plot.dot([[1, 2.5]], { fill: () => 7 })).svg)).toEqual(['2.5', '1', '7'])
  expect(draw(Plot.barY([], { x: 'kind', y: 'score', fill: 'kind' })).svg).not.toContain('NaN')
})

test('a strip of dots is low, unless they are dodged', () => {
  const height = (options) => Number(Plot.dotX([1, 2], options).plot().getAttribute('height'))
  expect(height(Plot.dodgeY())).toBeGreaterThan(2 * height({}))
})

test('a function that gives no row a position gets a warning', () => {
  expect(draw(Plot.dot(rows, { x: 'x', y: (row) => row.scroe })).warnings).toEqual([
    'The channel `y` has no value in any row, so its mark draws nothing.',
  ])
})

test('data that is a promise, or columns in place of rows, is refused', () => {
  expect(mistakeOf(() => Plot.dot(Promise.resolve(rows)))).toMatch(/is a promise.*await/s)
  expect(mistakeOf(() => Plot.dot({ a: [1], b: [2] }, { x: 'a', y: 'b' }))).toMatch(/object of columns/)
})

test.each([
  ['no rows', () => ({ marks: [Plot.barY([], { x: 'a', y: 'b' }), Plot.frame()] })],
  ['no channels', () => ({ marks: [Plot.lineY(rows)] })],
  ['bars on a log scale', () => ({ y: { type: 'log' }, marks: [Plot.barY([1, 10, 100])] })],
])('a blank figure gets a warning: %s', (_, options) => {
  expect(JSON.stringify(draw(options()).warnings)).toMatch(/blank|draws nothing/)
})

test('one empty mark among others is no cause for a warning, but a placeholder in the picture is', () => {
  expect(draw({ marks: [Plot.dot([]), Plot.lineY([1, 2])] }).warnings).toEqual([])
  expect(JSON.stringify(draw({ title: 'Peak {{p:.1f}}', marks: [Plot.lineY([1, 2])] }).warnings)).toContain('{{p:.1f}}')
})

test("black and white labels keep their colour on a scheme's cells, and follow the theme on ours", () => {
  const marks = () => [
    Plot.cell(rows, { x: 'x', y: 'kind', fill: 'score' }),
    Plot.text(rows, { x: 'x', y: 'kind', text: 'score', fill: (row) => (row.score > 4 ? 'white' : 'black') }),
  ]
  const inks = ({ svg }) =>
    new Set(
      svg
        .split('aria-label="text"')[1]
        .split('</g>')[0]
        .match(/(?<=fill=")[^"]*/g),
    )
  const fixed = draw({ color: { scheme: 'blues' }, marks: marks() })
  expect([inks(fixed), fixed.warnings]).toEqual([new Set(['#111111', '#fefefe']), []])
  expect(inks(draw({ marks: marks() }))).toEqual(new Set(['var(--ink)', 'var(--paper)']))
})

test('bars coloured by a number never fade into the paper', () => {
  expect(draw({ marks: [Plot.barY([-1, 1], { fill: Math.sign })] }).svg).not.toContain('var(--paper)')
})

test('a narrow log axis has labels, and so has a missing category', () => {
  const texts = textsOf(draw({ y: { type: 'log' }, marks: [Plot.lineY([80, 190])] }).svg)
  expect(texts).toEqual(expect.arrayContaining(['100', '120', '180']))
  expect(textsOf(draw({ marks: [Plot.dotX([1, 2], { fill: ['a', null] })] }).svg)).toContain('—')
})

test('labels that are not on a fixed cell, or that name the ink, follow the theme', () => {
  const { svg } = draw({
    marginTop: 40,
    marks: [
      Plot.cell(rows, { x: 'x', y: 'kind', fill: (row) => (row.x === 1 ? 'gold' : 'none') }),
      Plot.text(rows, { x: 'x', y: 'kind', text: 'score', fill: 'black' }),
      Plot.text(rows, { x: 'x', y: 'kind', text: 'kind', fill: 'var(--ink)', dy: 9 }),
      Plot.text(['Note'], { frameAnchor: 'top', dy: -20, fill: 'black' }),
    ],
  })
  expect(svg.match(/#111111[^>]*>[^<]*/g).map((text) => text.at(-1))).toEqual(['2', '2'])
})

test('a mark that wraps its own drawing is not blank', () => {
  const render = (...given) => {
    const group = given[4].document.createElementNS('http://www.w3.org/2000/svg', 'g')
    group.append(given[5](...given.slice(0, 5)))
    return group
  }
  expect(draw({ marks: [Plot.dotX([1, 2], { render })] }).warnings).toEqual([])
})
