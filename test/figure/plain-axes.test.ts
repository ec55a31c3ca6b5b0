import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { drawFigure, Plot } from '../../build/figure/drawing.ts'
import { drawPlainAxes } from '../../build/figure/plot/plain-axes.ts'

vi.mock('../../build/figure/plot/plain-axes.ts', { spy: true })

const column = fc.oneof(
  fc.tuple(fc.constantFrom(0, -3, 0.25, 1990, 2e6), fc.constantFrom(1, 0.001, -7, 1500, 1e21)).map(
    ([start, step]) =>
      (n) =>
        start + n * step,
  ),
  fc.constantFrom(
    (n) => n,
    (n) => (n * 7) % 5,
    (n) => `Town ${n}`,
    (n) => 'abc'[n % 3],
    (n) => ` ${n}`,
    () => 4,
  ),
)
const axis = fc.record(
  {
    label: fc.constantFrom(null, 'Share', 'Up ↑', ''),
    nice: fc.boolean(),
    zero: fc.boolean(),
    domain: fc.constant([9, 1]),
  },
  { requiredKeys: [] },
)
const sizes = fc.record(
  { width: fc.constantFrom(300, 700), height: fc.constantFrom(120, 500), inset: fc.nat(9), title: fc.constant('T') },
  { requiredKeys: [] },
)
const kind = fc.constantFrom('dot', 'lineY', 'barY', 'barX', 'cell', 'areaY', 'text', 'ruleX')

test("axes that are written directly are the same as Plot's", () => {
  fc.assert(
    fc.property(
      kind,
      column,
      column,
      fc.constantFrom(2, 7, 40),
      axis,
      axis,
      sizes,
      (mark, xOf, yOf, length, x, y, size) => {
        const rows = Array.from({ length }, (_, n) => ({ a: xOf(n), b: yOf(n) }))
        const draw = (more) => {
          try {
            return drawFigure(
              'f',
              { ...size, x: { ...x, ...more }, y, marks: [Plot[mark](rows, { x: 'a', y: 'b' })] },
              {},
              () => {},
            ).svg
          } catch (thrown) {
            return thrown.message
          }
        }
        // Any styling, even with the default, leaves the axes to Plot.
        expect(draw({})).toBe(draw({ labelArrow: 'auto' }))
      },
    ),
    { seed: 11, numRuns: 400 },
  )
  expect(drawPlainAxes.mock.calls.length).toBeGreaterThan(60)
})
