import fc from 'fast-check'
import { optimize } from 'svgo/browser'
import { expect, test } from 'vitest'
import { mistakeOf } from '../support/mistake.ts'
import { draw } from './support.ts'

const svg = (css, body) => `<svg viewBox="0 0 9 9"><style>${css}</style>${body}</svg>`
const times = (count, text) => Array.from({ length: count }, (_, at) => text(at)).join('')

test('a figure is styled as if svgo had been given all of it at once', () => {
  const simple = fc.constantFrom(
    'g',
    'rect',
    '*',
    '.a',
    '.b',
    'rect.c',
    '.a.b',
    '#x',
    ':not(.a,.c)',
    '[class="a"]',
    ':first-child',
  )
  const selector = fc.oneof(
    simple,
    fc.tuple(simple, fc.constantFrom(' ', ' ', '>', '>', '+'), simple).map((parts) => parts.join('')),
  )
  const declaration = fc.constantFrom('fill:red', 'fill:teal!important', 'stroke:gray;fill:green', 'font-family:"a,}b"')
  const rule = fc
    .tuple(fc.array(selector, { minLength: 1, maxLength: 2 }), declaration)
    .map(([list, block]) => `${list}{${block}}`)
  const attributes = fc.constantFrom(
    '',
    ' class="a"',
    ' class="b a"',
    ' class="c" fill="red"',
    ' id="x"',
    ' style="fill:peru"',
  )
  const shapes = fc.array(attributes, { maxLength: 15 }).map((list) => list.map((each) => `<rect${each}/>`).join(''))
  const groups = fc.array(
    fc.tuple(attributes, shapes).map(([own, inner]) => `<g${own}>${inner}</g>`),
    { size: 'medium', maxLength: 12 },
  )
  const property = fc.property(fc.array(rule, { maxLength: 5 }), groups, (rules, body) => {
    const source = `<svg viewBox="0 0 9 9"><defs><style>${rules.join('')}</style><g/></defs>${body.join('')}</svg>`
    const { data } = optimize(source, { plugins: [{ name: 'inlineStyles', params: { onlyMatchedOnce: false } }] })
    expect(draw(source).svg).toBe(draw(data.replace(/<style.*<\/style>/, '')).svg)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test('thousands of classes, in a list or under ids, each reach their own shape', () => {
  const css = `@charset "utf-8"; ${times(6000, (n) => `.c${n},`)}.z{fill:none} ${times(6000, (n) => `#g${n} rect{stroke-width:${n}}`)}`
  const lines = draw(
    svg(
      css,
      times(6000, (n) => `<g id="g${n}"><rect class="c${n}"/></g>`),
    ),
  ).svg.match(/<rect.*/g)
  expect(lines).toEqual(Array.from({ length: 6000 }, (_, n) => `<rect style="fill:none;stroke-width:${n}"/>`))
})

test('too many rules that could fit any shape are refused', () => {
  const source = svg(
    times(6000, (n) => `rect:nth-child(${n}){fill:red}`),
    times(6000, () => '<rect/>'),
  )
  expect(mistakeOf(() => draw(source))).toContain('more than 10 million times')
})

test('an element that a rule selects by its id can still be referred to', () => {
  const body = '<circle id="a" r="1"/><clipPath id="b"/><use href="#a" clip-path="url(#b)"/>'
  const { svg: markup } = draw(svg('#a { fill: teal } #b { opacity: 1 }', body))
  const [, id] = /<circle [^>]*style="fill:teal"[^>]* id="([^"]+)"/.exec(markup)
  expect(markup).toContain(`<use href="#${id}"`)
})
