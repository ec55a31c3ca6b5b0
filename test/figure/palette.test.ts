import { lab, rgb } from 'd3'
import { describe, expect, test } from 'vitest'
import { palette } from '../../build/figure/palette.ts'
import { contrast } from '../../build/figure/svg/colours.ts'

// Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
const sights = {
  typical: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  deuteranopia: [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  tritanopia: [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039],
}

function seen(colour, matrix) {
  const { r, g, b } = rgb(colour)
  const linear = [r, g, b].map((v) => (v <= 10 ? v / 3294.6 : ((v / 255 + 0.055) / 1.055) ** 2.4))
  const mixed = [0, 3, 6].map((row) => linear.reduce((sum, v, i) => sum + v * matrix[row + i], 0))
  const bytes = mixed.map(
    (v) => 255 * (v <= 0.0031308 ? Math.max(0, 12.92 * v) : 1.055 * Math.min(1, v) ** (1 / 2.4) - 0.055),
  )
  return lab(rgb(...bytes))
}

describe.each(Object.entries(palette))('the %s palette', (_theme, colours) => {
  const series = Object.keys(colours).filter((name) => name.startsWith('--series'))

  test('stands out from the paper', () => {
    expect(series).toHaveLength(8)
    for (const name of series) expect(contrast(colours[name], colours['--paper']), name).toBeGreaterThanOrEqual(3)
    for (const name of ['--ink', '--muted']) expect(contrast(colours[name], colours['--paper'])).toBeGreaterThan(4.5)
  })

  test.each(Object.entries(sights))('has eight distinct series in %s', (_sight, matrix) => {
    const points = series.map((name) => seen(colours[name], matrix))
    for (const [i, p] of points.entries()) {
      for (const [j, q] of points.slice(0, i).entries()) {
        expect(Math.hypot(p.l - q.l, p.a - q.a, p.b - q.b), `series ${j + 1} and ${i + 1}`).toBeGreaterThan(15)
      }
    }
  })
})
