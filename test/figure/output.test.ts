import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Plot } from '../../build/figure/drawing.ts'
import { figureFromSnapshot, inlineSvg, snapshotSvg, standaloneSvg } from '../../build/figure/output.ts'
import { palette } from '../../build/figure/palette.ts'
import { describeInBrowser } from '../support/browser.ts'
import { gallery } from './gallery.ts'
import { draw, svg } from './support.ts'

const figures = Object.entries(gallery).map(([name, source]) => draw(source(), name))

test.each(figures)('$name has resolved files, and a snapshot that gives it back', (figure) => {
  expect(standaloneSvg(figure, 'dark', 'A')).not.toMatch(/var\(|currentColor|color-mix/)
  const saved = `<!-- A comment -->\n${snapshotSvg(figure)}`.replaceAll('\n', '\r\n')
  expect(figureFromSnapshot(saved)).toBe(figure.svg)
})

test('text that looks like markup or a colour stays text', () => {
  const pieces = fc.constantFrom('var(--ink)', ' fill="var(--ink)"', '$&', '<style>', '</svg>', 'currentColor', '&')
  const property = fc.property(fc.array(pieces, { minLength: 1 }), (parts) => {
    const text = `a${parts.join('')}`
    const escaped = text
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;')
      .replaceAll('"', '&quot;')
    const figure = draw(Plot.text([text], { frameAnchor: 'middle' }))
    for (const output of [inlineSvg(figure, text), standaloneSvg(figure, 'dark', text)]) {
      expect(output).toContain(`>${escaped}</text>`)
      expect(output).toContain(`role="img" aria-label="${escaped}"`)
    }
    expect(figureFromSnapshot(snapshotSvg(figure))).toBe(figure.svg)
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
})

describeInBrowser('in a browser', (newPage) => {
  test('no text is clipped, overlaps another, or is too small on a phone', async () => {
    const page = await newPage()
    await page.setContent(`<div style="width:328px">${figures.map((f) => inlineSvg(f, f.name)).join('')}</div>`)
    const faults = await page.$$eval('svg', (roots) =>
      roots.flatMap((root) => {
        const frame = root.getBoundingClientRect()
        const texts = [...root.querySelectorAll('text')].filter((text) => text.textContent)
        const boxes = texts.map((text) => text.getBoundingClientRect())
        return texts.flatMap((text, i) => {
          const a = boxes[i]
          const meets = (b) => a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom
          const checks = {
            clipped:
              a.left < frame.left - 1 ||
              a.right > frame.right + 1 ||
              a.top < frame.top - 1 ||
              a.bottom > frame.bottom + 1,
            overlapping: !/rotate\(-45/.test(text.getAttribute('transform')) && boxes.slice(0, i).some(meets),
            small:
              (Number.parseFloat(getComputedStyle(text).fontSize) * frame.width) / root.viewBox.baseVal.width < 7.5,
          }
          return Object.keys(checks).flatMap((fault) =>
            checks[fault] ? `${root.ariaLabel}: ${text.textContent} is ${fault}` : [],
          )
        })
      }),
    )
    expect(faults).toEqual([])
  })

  test('files are well-formed, and a snapshot shows its colours on its own', async () => {
    const page = await newPage()
    const open = (file) => page.goto(`data:image/svg+xml,${encodeURIComponent(file)}`)
    const odd = draw(Plot.text(['\u0000 \ud800 <&>'], { frameAnchor: 'middle', mixBlendMode: 'multiply' }))
    const files = [...figures, odd].flatMap((figure) => [standaloneSvg(figure, 'light', '"'), snapshotSvg(figure)])
    const isBroken = (all) =>
      all.filter((file) => new DOMParser().parseFromString(file, 'image/svg+xml').querySelector('parsererror'))
    expect(await page.evaluate(isBroken, files)).toEqual([])
    await open(snapshotSvg(draw(svg('<circle r="4" fill="var(--series-1)"/>'))))
    const [r, g, b] = palette.light['--series-1'].match(/\w\w/g).map((byte) => Number.parseInt(byte, 16))
    expect(await page.$eval('circle', (circle) => getComputedStyle(circle).fill)).toBe(`rgb(${r}, ${g}, ${b})`)
  })
})
