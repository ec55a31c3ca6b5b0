import { expect, test } from 'vitest'
import { Plot } from '../../build/figure/drawing.ts'
import { mistakeOf } from '../support/mistake.ts'
import { draw, svg } from './support.ts'

test.each([
  ['<image href="data:image/png;base64,AAAA"/>', 'may not hold <image>. Draw it with shapes: `Plot.cell`'],
  ['<filter><feImage href="#a"/></filter>', '<feImage>'],
  ['<ScRiPt>1</ScRiPt>', '<ScRiPt>'],
  ['<x:script xmlns:x="http://www.w3.org/2000/svg">1</x:script>', '<x:script>'],
  ['<metadata><script>1</script></metadata>', '<script>'],
  ['<foreignObject/>', '<foreignObject>. Write labels with <text>'],
  ['<p>out</p>', '<p>, which is not an SVG shape'],
  ['<desc><img src="a.png"/></desc>', '<img>'],
  ['<rect ONCLICK="1"/>', 'event attribute ONCLICK'],
  ['<set attributeName="onclick" to="1"/>', 'event attribute onclick'],
  ['<a><animate attributeName="xlink:href" to="a.html"/></a>', 'may not animate xlink:href'],
  ['<a href="a.html"><rect/></a>', 'outside itself: a.html'],
  ['<use xlink:href="other.svg#a"/>', 'outside itself: other.svg#a'],
  ['<use HREF="other.svg#a"/>', 'other.svg#a'],
  ['<use href="#heading"/>', 'outside itself: #heading'],
  ['<rect fill="URL( other.svg#a )"/>', 'other.svg#a'],
  ['<rect fill="&#117;rl(other.svg#a)"/>', 'other.svg#a'],
  ['<rect style="fill: \\75rl(other.svg#a)"/>', 'backslash escape'],
  ['<rect style="mask-image: image-set(\'a.png\' 1x)"/>', 'a.png'],
  ['<rect fill="var(--none, url(other.svg#a))"/>', 'other.svg#a'],
  ['<style>@import "a.css";</style>', '@import "a.css"'],
  ['<style>@font-face { src: url(a.woff) }</style>', 'url(a.woff)'],
  ['<rect fill="var(--serie-1)"/>', 'Did you mean var(--series-1)?'],
  ['<g><rect></g>', 'not well-formed SVG, at its line 1'],
  ['<text>a &nosuch; b</text>', 'write `&amp;` for &'],
  [`${'<g>'.repeat(5000)}${'</g>'.repeat(5000)}`, 'nested more than 200 deep'],
])('refuses case %#', (body, message) => {
  expect(mistakeOf(() => draw(svg(body)))).toContain(message)
})

test.each([
  [svg('', ' onload="1"'), 'event attribute onload'],
  [svg('', ' style="background: url(a.png)"'), 'url(a.png)'],
  [`<!DOCTYPE svg [<!ENTITY a "b">]>${svg('&a;')}`, 'declares an XML entity'],
  [`<?xml-stylesheet href="a.css"?>${svg('')}`, 'xml-stylesheet'],
  [svg('') + svg(''), 'one <svg> element'],
  ['<circle r="1"/>', 'must be an <svg> element, not <circle>'],
  ['<svg viewBox="0 0 1"/>', 'is not an area'],
  ['drawing.svg', "await readText('drawing.svg')"],
  [svg('<rect/>'.repeat(800_000)), 'limit of 5 MB'],
  [undefined, 'must be Plot options with `marks`'],
  [Promise.resolve(''), 'Put `await` before it.'],
  [{ marks: [false] }, 'the value false, which is not a mark'],
])('refuses source %#', (source, message) => {
  expect(mistakeOf(() => draw(source))).toContain(message)
})

test("guards Plot's pictures too", () => {
  expect(mistakeOf(() => draw(Plot.image([[0, 0]], { src: './a.png' })))).toContain('<image>')
  expect(mistakeOf(() => draw(Plot.dot([[0, 0]], { href: () => 'a.html' })))).toContain('a.html')
  expect(mistakeOf(() => Plot.raster([1], { width: 1, height: 1 }))).toContain('Use `Plot.cell`')
  expect(mistakeOf(() => draw(Plot.dotX(new Float64Array(200_000))))).toContain('limit of 5 MB')
})

test('checks the options', () => {
  expect(mistakeOf(() => draw(svg(''), 'f', { captoin: 'A' }))).toContain('Did you mean `caption`?')
  expect(mistakeOf(() => draw(svg(''), 'f', 'A'))).toContain('must be an object')
  expect(mistakeOf(() => draw(svg(''), 'f', { alt: 1 }))).toContain('The `alt` of a figure must be a string.')
  expect(draw(svg(''), 'f', { caption: 'A', alt: ' ' })).not.toHaveProperty('alt')
})

test("reads an editor's file", () => {
  const { svg } = draw(`\ufeff<?xml version="1.0"?>
    <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">
    <svg xmlns="http://www.w3.org/2000/svg" xmlns:ink="urn:editor" width="72pt" height="36pt" ink:version="1">
      <!-- note --><metadata><ink:work/></metadata><ink:view/><text>a&nbsp;<tspan>b</tspan> <tspan>c</tspan></text>
    </svg>`)
  expect(svg).toContain('viewBox="0 0 96 48"')
  expect(svg.split('\n').slice(1)).toEqual(['<text>a\u00a0<tspan>b</tspan> <tspan>c</tspan></text>', '</svg>'])
})

test('ids cannot meet those of another figure', () => {
  const withId = (name, id) => draw(svg(`<path id="${id}"/><use xlink:href="#${id}" fill="url('#${id}')"/>`), name).svg
  expect(withId('a', 'b-c')).toContain('<path id="a:1"/>\n<use href="#a:1" fill="url(#a:1)"/>')
  expect(withId('a-b', 'c')).toContain('id="a-b:1"')
})

test('style sheets are moved onto the elements, and classes go', () => {
  const sheet =
    '<style>:root { --own: teal } rect, body { fill: var(--own) } .b { stroke: #000 } rect:hover { fill: red }</style>'
  const { svg: markup, warnings } = draw(svg(`${sheet}<rect class="b"/><rect/>`, ' class="x" style="position:fixed"'))
  expect(markup).toContain('<rect style="fill:teal;stroke:var(--ink)"/>\n<rect style="fill:teal"/>')
  expect(markup).not.toMatch(/<style|class|fixed/)
  expect(warnings).toEqual([expect.stringContaining('The :hover rule')])
})

test('black and white mean ink and paper, but not in a mask', () => {
  const shape = '<rect fill="WHITE" stroke="rgb(0,0,0)"/>'
  const { svg: markup, warnings } = draw(svg(`${shape}<mask>${shape}</mask>`))
  expect(markup).toContain(`<rect fill="var(--paper)" stroke="var(--ink)"/>\n<mask fill="black">\n${shape}`)
  expect(warnings).toEqual([])
})

test('warns of colours that vanish', () => {
  expect(draw(svg('<rect fill="navy" stroke="#ffe"/><rect fill="steelblue" stroke="none"/>')).warnings).toEqual([
    "The colour #ffe vanishes against the light theme's background.",
    "The colour navy vanishes against the dark theme's background.",
  ])
})

test('rounds as finely as the picture needs', () => {
  const { svg: markup } = draw(
    svg('<path d="M1.23456-.00001"/><g transform="scale(1000)"><circle r="0.00012345"/></g>'),
  )
  expect(markup).toContain('d="M1.235-0"')
  expect(markup).toContain('r="0.0001235"')
})

test('an ampersand may stand for itself, as in the markup of a plot', () => {
  const markup = Plot.plot({ marks: [Plot.dotY([1], { ariaLabel: () => 'a & b' })] }).outerHTML
  expect(draw(markup).svg).toContain('<circle')
  expect(draw(svg('<text>R&D &amp; <![CDATA[Q&A]]></text>')).svg).toContain('R&amp;D &amp; Q&amp;A')
})

test('an image mark is refused as an image, whatever its source', () => {
  expect(mistakeOf(() => Plot.image([{ x: 1 }], { x: 'x', src: 'a.png' }))).toContain('may not hold <image>')
})

test('boxes and differences take their colours from the palette', () => {
  for (const mark of [Plot.boxX([1, 2, 3, 4]), Plot.differenceY([1, -2, 3])]) {
    expect(draw({ marks: [mark] }).svg).toContain('var(--series-1)')
    expect(draw({ marks: [mark] }).svg).not.toMatch(/="#[\da-f]{3,6}"/)
  }
})

test('colours written with spaces are judged like any other', () => {
  expect(draw(svg('<rect fill="hsl(0 0% 0%)"/>')).svg).toContain('<rect fill="var(--ink)"')
  expect(draw(svg('<rect fill="rgb(9 9 9)"/>')).warnings).toEqual([expect.stringContaining('dark theme')])
})
